#include "zelda/files/skies.hpp"

#include <ranges>

#include "hardware/n64/texture_writer.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

constexpr std::array<std::string_view, 32> sky_names{
    "fine0", "fine1", "fine2", "fine3", "cloud0", "cloud1", "cloud2", "cloud3", "holy0", "holy1", "MDVR",
    "MNVR",  "RUVR",  "LHVR",  "KHVR",  "K3VR",   "K4VR",   "K5VR",   "SP1a",   "MLVR",  "KKRVR", "KR3VR",
    "IPVR",  "KSVR",  "GLVR",  "ZRVR",  "DGVR",   "ALVR",   "NSVR",   "LBVR",   "TTVR",  "FCVR"};

/// The skybox id of each slot after the cubes.
constexpr std::array<unsigned, sky_names.size() - SkySlot::cube_count> panorama_ids{
    0x09, 0x0A, 0x04, 0x07, 0x0C, 0x0E, 0x20, 0x21, 0x02, 0x0F, 0x10,
    0x22, 0x1A, 0x11, 0x13, 0x14, 0x16, 0x17, 0x18, 0x1B, 0x1C, 0x0B};

constexpr std::size_t open_cube_size = 0xC000;
constexpr std::size_t closed_cube_size = 0x10000;
constexpr std::size_t cube_palette_size = 0x100;
constexpr std::size_t wall_size = 0x10000;
constexpr std::size_t wall_palette_size = 0x200;

/// Where a face lies in the file of texels, and how to decode it.
struct StoredFace {
  std::size_t offset;
  n64::TexelLayout layout;
};

/// The game draws a sky opaque, whatever the alpha bits say.
Buffer opaque_palette(Bytes colors) {
  Buffer palette(std::from_range, colors);
  for (std::size_t low_byte = 1; low_byte < palette.size(); low_byte += 2) {
    palette[low_byte] |= 1U;
  }
  return palette;
}

n64::TexelLayout face_layout(std::uint32_t width, std::uint32_t height, std::size_t stride, Buffer palette) {
  return {.format = {n64::TexelFormat::color_index, 1},
          .width = width,
          .height = height,
          .stride = stride,
          .palette = std::move(palette)};
}

void require_palettes(Bytes palettes, std::size_t size) {
  if (palettes.size() < size) {
    fail(Code::truncated, "expected {} bytes in its palette file, found {}", size, palettes.size());
  }
}

std::vector<StoredFace> cube_faces(std::size_t size, Bytes colors) {
  if (size != open_cube_size && size != closed_cube_size) {
    fail(Code::malformed, "expected a cube sky of {} or {} bytes, found {}", open_cube_size, closed_cube_size, size);
  }
  require_palettes(colors, cube_palette_size);
  // The game blends two skies, each with its colours in one half of the palette. A file does not say which half.
  const Buffer half = opaque_palette(colors.first(cube_palette_size));
  Buffer palette = half;
  palette.append_range(half);
  constexpr std::size_t stride = 128;
  std::vector<StoredFace> faces;
  for (std::size_t offset = 0; offset < size;) {
    const bool is_side = faces.size() < 4;
    faces.emplace_back(offset, face_layout(125, is_side ? 63 : 125, stride, palette));
    offset += stride * (is_side ? 64 : 128);
  }
  return faces;
}

std::vector<StoredFace> panorama_faces(std::size_t size, Bytes palettes) {
  const std::size_t count = size / wall_size;
  if (size % wall_size != 0 || count < 2 || count > 4) {
    fail(Code::malformed, "expected a panorama of 2 to 4 walls of {} bytes, found {} bytes", wall_size, size);
  }
  require_palettes(palettes, count * wall_palette_size);
  std::vector<StoredFace> faces;
  for (std::size_t wall = 0; wall < count; ++wall) {
    const Bytes colors = palettes.subspan(wall * wall_palette_size, wall_palette_size);
    faces.emplace_back(wall * wall_size, face_layout(253, 249, 256, opaque_palette(colors)));
  }
  return faces;
}

/// The texels of a cube must stay in the half of the palette that they use.
n64::TextureCopies place_of_cube_face(const StoredFace& face, const File& texels) {
  constexpr std::size_t half = cube_palette_size / 2;
  const n64::TexelLayout& layout = face.layout;
  const n64::TexturePlace place{.recipe = {.layout = layout, .size = {layout.width, layout.height}},
                                .texels = {texels.source, face.offset, layout.size_in_bytes()},
                                .loaded_size = layout.size_in_bytes(),
                                .first_entry = texels.bytes()[face.offset] / half * half,
                                .entry_count = half};
  return {std::make_shared<const n64::TexturePlace>(place)};
}

}  // namespace

std::string SkySlot::texel_file() const { return fmt::format("vr_{}_static", sky_names.at(number)); }
std::string SkySlot::palette_file() const { return fmt::format("vr_{}_pal_static", sky_names.at(number)); }

std::optional<SkySlot> sky_slot_of(const Skybox& skybox, bool night) {
  constexpr unsigned daily = 1;
  constexpr unsigned overcast_dusk = 3;
  constexpr unsigned cutscene = 5;
  switch (skybox.id) {
    case daily:
      // Dawn, day, dusk and night, first clear and then overcast.
      return SkySlot{(skybox.variant == 1 ? 4UZ : 0UZ) + (night ? 3 : 1)};
    case overcast_dusk:
      return SkySlot{6};
    case cutscene:
      return SkySlot{8};
    default:
      const auto position = static_cast<std::size_t>(std::ranges::find(panorama_ids, skybox.id) - panorama_ids.begin());
      return position < panorama_ids.size() ? std::optional(SkySlot{SkySlot::cube_count + position}) : std::nullopt;
  }
}

std::optional<SkyFiles> find_sky_in_rom(const RomFiles& files, SkySlot slot) {
  // Mods move files, but keep their rows.
  std::map<std::size_t, const RomFile*> rows;
  for (const RomFile& file : std::views::values(files.all())) {
    rows.emplace(*file.row, &file);
  }
  const auto has_size = [&](std::size_t row, std::size_t size) {
    const auto found = rows.find(row);
    return found != rows.end() && found->second->range.end - found->second->range.start == size;
  };
  // The first eight skies have the same sizes, and so mark the start.
  for (const std::size_t first : std::views::keys(rows)) {
    const auto is_cube = [&](std::size_t number) {
      return has_size(first + 2 * number, open_cube_size) && has_size(first + 2 * number + 1, cube_palette_size);
    };
    const std::size_t row = first + 2 * slot.number;
    if (std::ranges::all_of(std::views::iota(0UZ, 8UZ), is_cube) && rows.contains(row) && rows.contains(row + 1)) {
      return SkyFiles{files.open(*rows.at(row), slot.texel_file()), files.open(*rows.at(row + 1), slot.palette_file())};
    }
  }
  return std::nullopt;
}

std::vector<Image> read_sky_faces(const SkyFiles& files, SkySlot slot) {
  const File file = File::read("", files.texels);
  const Blob& texels = file.blob;
  const Blob palettes = read_plain(files.palette);
  const auto faces_of = slot.is_panorama() ? panorama_faces : cube_faces;
  std::vector<Image> images;
  std::vector<n64::TextureCopies> copies;
  for (const StoredFace& face : faces_of(texels.size(), palettes.bytes())) {
    const std::string name = fmt::format("{}_{}", slot.is_panorama() ? "panorama" : "sky", images.size());
    images.emplace_back(
        name, face.layout.width, face.layout.height,
        [face, texels] { return n64::decode_texels(face.layout, texels.bytes().subspan(face.offset)); },
        fmt::format("{}|{}|{}", files.texels.path(), files.palette.path(), name));
    // No real file has confirmed the layout of a panorama.
    copies.push_back(slot.is_panorama() ? n64::TextureCopies() : place_of_cube_face(face, file));
  }
  n64::set_origins(images, std::move(copies), {});
  return images;
}

}  // namespace ripkit::zelda
