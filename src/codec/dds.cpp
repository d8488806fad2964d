#include "codec/dds.hpp"

#include "base/text.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit {
namespace {

constexpr std::array<std::string_view, 6> cube_faces{"posx", "negx", "posy", "negy", "posz", "negz"};

DdsPixels read_pixel_format(Reader& file) {
  constexpr std::uint32_t has_code = 0x4;
  const std::uint32_t flags = file.u32("pixel flags");
  const std::string_view code = file.text(4, "four-character code");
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

}  // namespace

std::uint32_t full_mip_count(glm::uvec2 size) { return std::bit_width(std::max(size.x, size.y)); }

glm::uvec2 Dds::level_size(std::uint32_t level) const {
  return {std::max(width >> level, 1U), std::max(height >> level, 1U)};
}

std::uint64_t Dds::chain_bytes() const {
  if (mip_count > full_mip_count(level_size(0))) {
    fail(Code::malformed, "a picture of {} x {} cannot have {} mip levels", width, height, mip_count);
  }
  std::uint64_t total = 0;
  for (std::uint32_t level = 0; level < mip_count; ++level) {
    total += size_of(level_size(level).x, level_size(level).y);
  }
  return total;
}

std::uint64_t Dds::picture_stride() const {
  return is_volume || picture_count() == 1 ? size_of(width, height) : chain_bytes();
}

Dds read_dds(Reader head, const Source& source) {
  constexpr std::uint32_t has_depth = 0x800000;
  const Bytes from_magic = head.rest();
  Dds dds;
  head.expect("DDS ", "magic");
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
  dds.header = Blob::own(Buffer(std::from_range, from_magic.first(from_magic.size() - head.remaining())));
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

void warn_if_unconfirmed(const Dds& dds, Diagnostics& diagnostics) {
  const auto warn_if = [&](bool used, std::string_view what) {
    if (used && dds.decodable()) {
      warn_unconfirmed(diagnostics, fmt::format("DDS {}", what));
    }
  };
  warn_if(dds.is(BlockFormat::bc4), "BC4");
  warn_if(dds.is(BlockFormat::bc5), "BC5");
  warn_if(dds.is(BlockFormat::bc7), "BC7");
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
