#include "juiced/files/ddt.hpp"

#include "base/text.hpp"
#include "codec/dds.hpp"
#include "codec/dds_writer.hpp"
#include "juiced/files/fields.hpp"
#include "model/pixels.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint32_t a8r8g8b8 = 21;
constexpr std::uint32_t x8r8g8b8 = 22;
constexpr std::string_view palette_mark{"\0\0\0\0\0\4\0\0", 8};
constexpr std::size_t palette_bytes = 1024;

/// 1 to 5 for DXT1 to DXT5, else 0.
unsigned dxt_number(std::uint32_t format) {
  const unsigned number = bits(format, 24, 8) - '0';
  return bits(format, 0, 24) == ('D' | 'X' << 8 | 'T' << 16) && number <= 5 ? number : 0;
}

std::string format_name(std::uint32_t format) {
  if (format == a8r8g8b8 || format == x8r8g8b8) {
    return format == a8r8g8b8 ? "A8R8G8B8" : "X8R8G8B8";
  }
  return dxt_number(format) != 0 ? fmt::format("DXT{}", dxt_number(format)) : std::to_string(format);
}

Wrap wrap_of(std::uint32_t address) { return address <= 1 ? Wrap::repeat : address == 2 ? Wrap::mirror : Wrap::clamp; }

Pixels decode_paletted(Bytes data, std::uint32_t width, std::uint32_t height) {
  Reader file = Reader(data).at(palette_mark.size());
  const Bytes palette = file.bytes(palette_bytes);
  Pixels pixels = decode_indices(IndexFormat::bytes, file.rest(), width, height);
  pixels.palette.resize(palette_bytes / 4);
  decode_colors(pixel_formats::argb8888, palette, pixels.palette);
  return pixels;
}

/// Nothing for pixels with a palette.
std::optional<DdsPixels> direct_format(const TextureHeader& header, const Source& data) {
  if (dxt_number(header.format) != 0) {
    return dds_pixels_of_code(format_name(header.format));
  }
  const bool direct = header.format == a8r8g8b8 || header.format == x8r8g8b8;
  if ((!direct || data.size() < std::uint64_t{header.width} * header.height * 4) &&
      starts_with(data.head(palette_mark.size()).bytes(), palette_mark)) {
    return std::nullopt;
  }
  if (!direct) {
    fail(Code::unsupported, "expected pixel format DXT1 to DXT5, 21, 22 or a palette, found {}", header.format);
  }
  return DdsPixels{.format = header.format == a8r8g8b8 ? pixel_formats::argb8888 : pixel_formats::xrgb8888};
}

/// The levels of one texture.
class DdtStore final : public ImageStore {
 public:
  DdtStore(const TextureHeader& header, Source data, Extent extent)
      : size_(header.width, header.height),
        mip_count_(std::clamp(header.mip_count, 1U, full_mip_count(size_))),
        data_(std::move(data)),
        extent_(std::move(extent)),
        format_(direct_format(header, data_)) {}

  std::uint64_t top_level_bytes() const {
    return format_ ? format_->size_of(size_.x, size_.y)
                   : palette_mark.size() + palette_bytes + std::uint64_t{size_.x} * size_.y;
  }

  Pixels decode() const {
    const Blob bytes = data_.head(top_level_bytes());
    return format_ ? format_->decode(bytes.bytes(), size_.x, size_.y)
                   : decode_paletted(bytes.bytes(), size_.x, size_.y);
  }

  Extent extent_of(std::size_t /*record*/) const override { return extent_; }

  std::vector<Blob> as_dds(std::size_t /*record*/) const override {
    if (!format_) {
      return {};
    }
    std::vector<Blob> levels;
    std::uint64_t offset = 0;
    for (std::uint32_t level = 0; level < mip_count_; ++level) {
      const std::uint64_t size = format_->size_of(std::max(size_.x >> level, 1U), std::max(size_.y >> level, 1U));
      if (offset + size > data_.size()) {
        break;
      }
      levels.push_back(data_.read(offset, size));
      offset += size;
    }
    return write_dds(*format_, size_.x, size_.y, std::move(levels));
  }

  std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& /*diagnostics*/) const override {
    for (const ImageEdit& edit : edits) {
      if (std::ranges::contains(edit.changed, 1)) {
        fail(Code::unsupported,
             "{}: a Juiced texture cannot be put back, since no real file has confirmed its mip levels", edit.name);
      }
    }
    return {};
  }

 private:
  glm::uvec2 size_;
  std::uint32_t mip_count_;
  Source data_;
  Extent extent_;
  std::optional<DdsPixels> format_;
};

}  // namespace

TextureHeader read_texture_header(Reader& file, Outline outline) {
  constexpr std::uint32_t point_filter = 1;
  file.describe_in(outline);
  TextureHeader header{file.u32("format"), file.u32("width"), file.u32("height"), file.u32("mip levels")};
  const auto filters = file.vector<3, std::uint32_t>("min, mag and mip filter");
  const auto address = file.vector<2, std::uint32_t>("U and V addressing");
  file.f32("mip bias");
  file.u32("maximum anisotropy");
  header.sampler = {wrap_of(address.x), wrap_of(address.y), filters.y == point_filter, filters.z != 0};
  header.typical = (dxt_number(header.format) != 0 || header.format == a8r8g8b8 || header.format == x8r8g8b8) &&
                   header.mip_count <= 16 && std::max({filters.x, filters.y, filters.z}) <= 3 &&
                   std::min(address.x, address.y) >= 1 && std::max(address.x, address.y) <= 5;
  if (outline) {
    outline.set("width", header.width);
    outline.set("height", header.height);
    outline.set("pixels", format_name(header.format));
    outline.set("mips", header.mip_count);
  }
  return header;
}

GameTexture open_texture(std::string name, const TextureHeader& header, const Source& source, std::uint64_t offset,
                         std::uint64_t size) {
  check_image_size(header.width, header.height);
  const std::string kind = fmt::format("{} x {} {}", header.width, header.height, format_name(header.format));
  const Source data = source.slice(kind, offset, size);
  const auto store = std::make_shared<const DdtStore>(header, data, Extent{source.path(), offset, size});
  if (store->top_level_bytes() > size) {
    fail(Code::truncated, "offset {:#x}: expected {} bytes for the pixels of {}, but only {} are left", offset,
         store->top_level_bytes(), kind, size);
  }
  Image image{std::move(name), header.width, header.height, [store] { return store->decode(); }, data.path()};
  image.origin.store = store;
  return {std::move(image), header.sampler};
}

GameTexture open_ddt(const Source& source, Outline outline) {
  const Blob head = source.head(TextureHeader::size);
  Reader file = reader_of(head);
  const TextureHeader header = read_texture_header(file, outline);
  return open_texture(std::string(file_stem(source.name())), header, source, TextureHeader::size,
                      source.size() - TextureHeader::size);
}

}  // namespace ripkit::juiced
