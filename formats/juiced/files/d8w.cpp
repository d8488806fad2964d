#include "juiced/files/d8w.hpp"

#include "juiced/files/fields.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::size_t entry_size = 4 + TextureHeader::size;

void read_entries(Reader& file, std::uint64_t offset, std::uint64_t end, TextureDirectory& directory, Outline outline) {
  for (std::uint32_t left = file.count(entry_size, "table's texture count"); left > 0; --left) {
    const Outline entry = outline.child(texture_name(directory.entries.size()));
    file.describe_in(entry);
    const std::uint32_t size = file.u32("data size");
    if (size > end - offset) {
      file.reject(Code::malformed, "data size is {}, but the table has {} bytes left", size, end - offset);
    }
    directory.entries.push_back({read_texture_header(file, entry), offset, size});
    entry.set("offset", offset);
    offset += size;
  }
  file.describe_in(outline);
}

}  // namespace

std::string texture_name(std::size_t index) { return fmt::format("texture_{:03}", index); }

TextureDirectory read_d8w(const Blob& bytes, Outline outline) {
  Reader file = reader_of(bytes, outline);
  const std::uint32_t texture_count = file.u32("texture count");
  const std::uint32_t table_count = file.count(12, "table count");
  const std::uint32_t total_size = file.u32("sum of table sizes");
  TextureDirectory directory;
  std::uint64_t end = 0;
  std::uint64_t sum = 0;
  for (std::uint32_t table = 0; table < table_count; ++table) {
    const std::uint64_t start = end + file.u32("table skip");
    end = start + file.u32("table size");
    sum += end - start;
    read_entries(file, start, end, directory, outline);
  }
  if (directory.entries.size() != texture_count || sum != total_size) {
    fail(Code::malformed, "offset 0x0: the header promises {} textures in {} bytes, but the tables have {} in {}",
         texture_count, total_size, directory.entries.size(), sum);
  }
  directory.has_baked_light = file.remaining() >= 4 && file.u32("light set count") != 0;
  return directory;
}

}  // namespace ripkit::juiced
