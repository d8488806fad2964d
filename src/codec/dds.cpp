#include "codec/dds.hpp"

#include "base/text.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

constexpr std::array<std::string_view, 6> cube_faces{"posx", "negx", "posy", "negy", "posz", "negz"};

DdsPixels read_pixel_format(Reader& file) {
  constexpr std::uint32_t has_code = 0x4;
  const std::uint32_t flags = file.u32("pixel flags");
  const std::string_view code = file.text(4, "FourCC");
  const std::uint32_t bit_count = file.u32("bits per pixel");
  const glm::uvec4 masks = file.vector<4, std::uint32_t>("channel masks");
  return (flags & has_code) != 0 ? dds_pixels_of_code(code) : dds_pixels_of_masks(flags, bit_count, masks);
}

void read_capabilities(Reader& file, bool has_depth, Dds& dds) {
  constexpr std::uint32_t cube_map = 0x200;
  constexpr std::uint32_t volume = 0x200000;
  file.u32("capabilities");
  const std::uint32_t kind = file.u32("cube map and volume flags");
  file.skip(12);
  const bool is_cube = (kind & cube_map) != 0;
  const std::uint32_t present = bits(kind, 10, 6);
  for (unsigned face = 0; is_cube && face < cube_faces.size(); ++face) {
    if (present == 0 || bits(present, face, 1) != 0) {
      dds.faces.push_back(cube_faces[face]);
    }
  }
  dds.is_volume = !is_cube && (has_depth || (kind & volume) != 0);
}

/// What it says replaces the pixel format and the capabilities.
void read_dx10_header(Reader& file, Dds& dds) {
  constexpr std::uint32_t three_dimensions = 4;
  constexpr std::uint32_t cube_map = 0x4;
  const std::uint32_t id = file.u32("DXGI format");
  dds.is_volume = file.u32("dimension") == three_dimensions;
  dds.faces.clear();
  if ((file.u32("resource flags") & cube_map) != 0) {
    dds.faces.assign_range(cube_faces);
  }
  dds.layers = std::max(file.u32("array size"), 1U);
  if (dds.is_volume && !dds.is_plain()) {
    file.reject(Code::malformed, "a DDS volume cannot also be an array or a cube map");
  }
  static_cast<DdsPixels&>(dds) = dds_pixels_of_dxgi(id, bits(file.u32("alpha mode"), 0, 3));
}

void read_palette(Reader& file, std::span<Rgba> palette) {
  decode_colors(pixel_formats::abgr8888, file.bytes(4 * palette.size(), "palette"), palette);
  // The fourth byte began as flags, which writers without alpha leave at 0.
  if (std::ranges::all_of(palette, [](Rgba color) { return color.a == 0; })) {
    for (Rgba& color : palette) {
      color.a = 255;
    }
  }
}

/// From one picture to the next. A volume has all its slices in each mip level; the others have each picture's own
/// levels right after it.
std::uint64_t picture_stride(const Dds& dds) {
  const std::uint32_t levels = dds.is_volume || dds.picture_count() == 1 ? 1 : dds.mip_count;
  if (std::cmp_greater(levels, std::bit_width(std::max(dds.width, dds.height)))) {
    fail(Code::malformed, "a picture of {} x {} cannot have {} mip levels", dds.width, dds.height, levels);
  }
  std::uint64_t stride = 0;
  for (std::uint32_t level = 0; level < levels; ++level) {
    stride += dds.size_of(std::max(dds.width >> level, 1U), std::max(dds.height >> level, 1U));
  }
  return stride;
}

std::string picture_name(const Dds& dds, std::uint64_t number) {
  const std::size_t per_layer = std::max<std::size_t>(dds.faces.size(), 1);
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(dds.layers - 1).size());
  std::string layer = fmt::format("{}{:0{}}", dds.is_volume ? "slice" : "layer", number / per_layer, digits);
  if (dds.faces.empty()) {
    return layer;
  }
  return fmt::format("{}{}", dds.layers > 1 ? layer + "_" : "", dds.faces[number % per_layer]);
}

struct DdsFile {
  Dds dds;
  Source source;
};

Image picture_at(const std::shared_ptr<const DdsFile>& file, std::uint64_t offset, std::string name) {
  return {std::move(name), file->dds.width, file->dds.height, [file, offset] {
            const Dds& dds = file->dds;
            const Blob stored = file->source.read(offset, dds.size_of(dds.width, dds.height));
            return dds.decode(stored.bytes(), dds.width, dds.height);
          }};
}

}  // namespace

Dds read_dds(Reader head, const Source& source) {
  constexpr std::uint32_t has_depth = 0x800000;
  Dds dds;
  head.expect("DDS ", "DDS magic");
  head.u32("header size");
  const std::uint32_t flags = head.u32("header flags");
  dds.height = head.u32("height");
  dds.width = head.u32("width");
  check_image_size(dds.width, dds.height);
  head.u32("pitch");
  const std::uint32_t depth = head.u32("depth");
  dds.mip_count = std::max(1U, head.u32("mip count"));
  head.skip(48);
  static_cast<DdsPixels&>(dds) = read_pixel_format(head);
  read_capabilities(head, (flags & has_depth) != 0, dds);
  if (dds.format_name == "DX10") {
    read_dx10_header(head, dds);
  } else if (auto* palette = std::get_if<Dds::Palette>(&dds.format)) {
    read_palette(head, *palette);
  }
  if (dds.is_volume) {
    dds.layers = std::max(depth, 1U);
  }
  dds.pixel_offset = head.offset();
  const std::uint64_t size = dds.size_of(dds.width, dds.height);
  if (const std::uint64_t left = source.size() - dds.pixel_offset; left < size) {
    fail(Code::truncated, "offset {:#x}: expected {} bytes for pixels, but only {} are left", dds.pixel_offset, size,
         left);
  }
  return dds;
}

Dds read_dds(const Source& source, Outline outline) {
  const Blob head = source.head(dds_header_size);
  return read_dds(Reader(head.bytes(), std::endian::little, outline), source);
}

void describe(const Dds& dds, Outline outline) {
  outline.set("width", dds.width);
  outline.set("height", dds.height);
  outline.set("pixels", dds.format_name);
  outline.set("mips", dds.mip_count);
  if (dds.layers > 1) {
    outline.set(dds.is_volume ? "slices" : "layers", dds.layers);
  }
  if (!dds.faces.empty()) {
    outline.set("faces", array_of(dds.faces));
  }
}

Image first_image(const Dds& dds, const Source& source) {
  dds.require_decodable();
  return picture_at(std::make_shared<const DdsFile>(dds, source), dds.pixel_offset,
                    std::string(file_stem(source.name())));
}

std::vector<Image> all_images(const Dds& dds, const Source& source, Diagnostics& diagnostics) {
  dds.require_decodable();
  const std::uint64_t stride = picture_stride(dds);
  const std::uint64_t after_first = source.size() - dds.pixel_offset - dds.size_of(dds.width, dds.height);
  const std::uint64_t whole = std::min(dds.picture_count(), 1 + after_first / stride);
  check_limit(whole, limits::members, "pictures in one DDS file");
  if (whole < dds.picture_count()) {
    diagnostics.error(Code::truncated, fmt::format("the data ends at {:#x}, after {} of {} pictures", source.size(),
                                                   whole, dds.picture_count()));
  }
  const auto file = std::make_shared<const DdsFile>(dds, source);
  std::vector<Image> images;
  images.reserve(whole);
  for (std::uint64_t i = 0; i < whole; ++i) {
    images.push_back(picture_at(file, dds.pixel_offset + i * stride, picture_name(dds, i)));
  }
  return images;
}

void warn_if_unconfirmed(const Dds& dds, Diagnostics& diagnostics) {
  const auto warn_if = [&](bool used, std::string_view what) {
    if (used && dds.decodable()) {
      warn_unconfirmed(diagnostics, fmt::format("DDS {}", what));
    }
  };
  const auto is = [&](BlockFormat format) {
    const auto* blocks = std::get_if<BlockFormat>(&dds.format);
    return blocks != nullptr && *blocks == format;
  };
  warn_if(is(BlockFormat::bc4), "BC4");
  warn_if(is(BlockFormat::bc5), "BC5");
  warn_if(is(BlockFormat::bc7), "BC7");
  warn_if(std::holds_alternative<Dds::Palette>(dds.format), "palettes");
  warn_if(dds.is_signed, "signed pixels");
  warn_if(dds.alpha == Dds::Alpha::premultiplied, "premultiplied pixels");
  warn_if(dds.layers > 1, dds.is_volume ? "volumes" : "arrays");
}

void warn_if_several(const Dds& dds, std::string_view name, Diagnostics& diagnostics) {
  if (dds.picture_count() > 1 && dds.decodable()) {
    diagnostics.warn(Code::left_out,
                     fmt::format("{} holds {} pictures, and only the first is used (converted alone, it gives all)",
                                 name, dds.picture_count()));
  }
}

}  // namespace ripkit
