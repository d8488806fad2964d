#include "juiced/files/dat.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "codec/deflate.hpp"
#include "juiced/files/fields.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint64_t best_deflate_ratio = 1032;
/// What a chunk may take beyond twice its content. Without a bound, every entry could inflate one long, empty stream.
constexpr std::uint64_t chunk_overhead = 64;

Blob unpack(const Source& archive, const Dat::Entry& entry) {
  const Blob stored = archive.read(entry.offset, std::uint64_t{entry.chunk_count} * sizeof(glm::uvec2));
  const std::vector<glm::uvec2> chunks = reader_of(stored).array<glm::uvec2>(entry.chunk_count, "chunks");
  std::uint64_t packed = 0;
  for (const glm::uvec2 chunk : chunks) {
    packed += chunk[1];
  }
  const std::uint64_t most_packed =
      std::min(archive.size(), 2 * std::uint64_t{entry.size} + chunks.size() * chunk_overhead);
  if (packed > most_packed || entry.size > packed * best_deflate_ratio) {
    fail(Code::malformed, "offset {:#x}: chunks of {} bytes cannot unpack to {}", entry.offset, packed, entry.size);
  }
  check_limit(entry.size, limits::unpacked_bytes, "bytes unpacked");
  Buffer bytes(entry.size);
  std::span<std::uint8_t> room = bytes;
  for (const glm::uvec2 chunk : chunks) {
    const std::optional<std::size_t> size = zlib_decompress(archive.read(chunk[0], chunk[1]).bytes(), room);
    if (!size) {
      fail(Code::malformed, "offset {:#x}: expected a zlib stream of at most {} bytes unpacked", chunk[0], room.size());
    }
    room = room.subspan(*size);
  }
  if (!room.empty()) {
    fail(Code::truncated, "offset {:#x}: the chunks unpack to {} bytes, expected {}", entry.offset,
         bytes.size() - room.size(), bytes.size());
  }
  return Blob::own(std::move(bytes));
}

}  // namespace

std::uint32_t name_hash(std::string_view path) {
  // The sum runs over all pairs i <= j. Going backwards, `later` is its inner sum over j.
  const std::string name = lower_case(path);
  std::uint32_t sum = 0;
  std::uint32_t later = 0;
  for (auto i = static_cast<std::uint32_t>(name.size()); i-- > 0;) {
    const std::uint32_t c = static_cast<std::uint8_t>(name[i] == '/' ? '\\' : name[i]);
    later += (c + i) * (c + 19);
    sum += i + 1 < name.size() ? (c + i) * (c + 7) * later : 0;
  }
  return sum % 4'000'000'000U;
}

Dat::Entry Dat::Entry::read(Reader& table) {
  return {table.u32("name hash"), table.u32("offset"), table.u32("chunk count"), table.u32("packed size"),
          table.u32("size")};
}

Dat::Dat(Source source, Outline outline) : source_(std::move(source)) {
  const Blob head = source_.head(8);
  Reader file = reader_of(head, outline);
  const std::uint64_t count = file.u32("member count");
  const std::uint32_t offset = file.u32("table offset");
  outline.set("members", count);
  const Blob stored = within("the table", [&] { return source_.read(offset, count * Entry::stored_size); });
  check_limit(count, limits::members, "members");
  std::uint64_t total = 0;
  std::uint64_t chunks = 0;
  for (Reader table(stored.bytes(), std::endian::little, outline, offset); !table.at_end();) {
    const Entry& entry = entries_.emplace_back(Entry::read(table));
    total += entry.size;
    chunks += entry.packed_size != 0 ? entry.chunk_count : 0;
  }
  check_limit(total, source_.size() * best_deflate_ratio, "bytes in all entries");
  check_limit(chunks, source_.size(), "chunks in all entries");
  std::ranges::stable_sort(entries_, {}, &Entry::hash);
}

const Dat::Entry* Dat::find(std::string_view path) const {
  const std::uint32_t hash = name_hash(path);
  const auto found = std::ranges::lower_bound(entries_, hash, {}, &Entry::hash);
  return found != entries_.end() && found->hash == hash ? &*found : nullptr;
}

Source Dat::open(const Entry& entry, std::string_view path) const {
  std::string own_path = fmt::format("{}/{}", source_.path(), path);
  if (entry.packed_size == 0) {
    return {std::move(own_path), entry.size, [archive = source_, entry](std::uint64_t offset, std::size_t size) {
              return size == 0 ? Blob() : archive.read(entry.offset + offset, size);
            }};
  }
  // Chunks do not say how much they hold, so no part can be read without the whole.
  return Source::packed(std::move(own_path), entry.size, [archive = source_, entry] { return unpack(archive, entry); });
}

}  // namespace ripkit::juiced
