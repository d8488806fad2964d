#include "zelda/scene/sky_finder.hpp"

#include "base/attempt.hpp"

namespace ripkit::zelda {
namespace {

SearchPath loose_sky_folders() { return {"", "skybox", "../shared"}; }

/// A z64rom project has its scenes in rom/scene/NAME. What a mod has not changed lies one level down, in ".vanilla".
SearchPath z64rom_sky_folders(SkySlot slot) {
  SearchPath folders;
  for (const char* group : {"", ".vanilla/"}) {
    for (const char* parent :
         {"", "skybox/", "../../system/skybox/", "../../../system/skybox/", "rom/system/skybox/"}) {
      folders.push_back(fmt::format("{}{}0x{:02X}-*", parent, group, slot.number));
    }
  }
  return folders;
}

std::optional<SkyFiles> find_sky_pair(const Companions& companions, const std::string& texel_name,
                                      const std::string& palette_name, const SearchPath& folders) {
  const std::optional<Source> texels = companions.find(texel_name, folders);
  const std::optional<Source> palette = texels ? companions.find(palette_name, folders) : std::nullopt;
  return palette ? std::optional(SkyFiles{*texels, *palette}) : std::nullopt;
}

std::optional<SkyFiles> find_tex_and_pal(const Companions& companions, std::string_view stem,
                                         const SearchPath& folders) {
  return find_sky_pair(companions, fmt::format("{}.tex", stem), fmt::format("{}.pal", stem), folders);
}

std::optional<SkyFiles> find_loose_sky(const Companions& companions, SkySlot slot) {
  const SearchPath folders = loose_sky_folders();
  for (const char* extension : {"", ".bin"}) {
    if (auto files =
            find_sky_pair(companions, slot.texel_file() + extension, slot.palette_file() + extension, folders)) {
      return files;
    }
  }
  // A pair that lies beside the scene, or right in a search folder, is taken for whichever sky the scene has.
  SearchPath numbered = z64rom_sky_folders(slot);
  numbered.append_range(folders);
  if (auto files = find_tex_and_pal(companions, "skybox", numbered)) {
    return files;
  }
  constexpr std::array<std::string_view, 4> clear_skies{"sunrise", "day", "sunset", "night"};
  return slot.number < clear_skies.size() ? find_tex_and_pal(companions, clear_skies[slot.number], folders)
                                          : std::nullopt;
}

/// Mods keep only the skies that they have changed. The same time of day in the other weather is the nearest.
std::optional<SkyFiles> find_other_cube(const Companions& companions, SkySlot missing) {
  constexpr std::size_t times_of_day = 4;
  std::vector<std::size_t> numbers{1, 5, 2, 6, 0, 4, 3, 7, 8, 9};
  std::erase(numbers, missing.number);
  std::ranges::stable_partition(numbers, [&](std::size_t number) {
    return std::max(number, missing.number) < 2 * times_of_day &&
           number % times_of_day == missing.number % times_of_day;
  });
  for (const std::size_t number : numbers) {
    if (auto files = find_loose_sky(companions, {number})) {
      return files;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Image> SkyFinder::faces_of(SkySlot slot, Diagnostics& diagnostics) const {
  std::vector<Image> faces;
  const auto read = [&] {
    std::optional<SkyFiles> files = in_rom ? in_rom(slot) : std::nullopt;
    files = files ? files : find_loose_sky(*companions, slot);
    if (!files) {
      files = slot.is_panorama() ? std::nullopt : find_other_cube(*companions, slot);
      diagnostics.warn(
          Code::missing_companion,
          fmt::format("its sky was not found{}; looked for {} and {}, or z64rom's skybox/0x{:02X}-*/skybox.tex and "
                      "skybox.pal, in {}{} (--search DIR adds a folder)",
                      files ? fmt::format(", so {} stands in", files->texels.path()) : "", slot.texel_file(),
                      slot.palette_file(), slot.number, in_rom ? "the ROM, " : "",
                      companions->describe(loose_sky_folders())),
          slot.texel_file());
    }
    if (files) {
      faces = within(files->texels.path(), [&] { return read_sky_faces(*files, slot); });
    }
  };
  try_piece("the sky", diagnostics, read, {.code = Code::bad_companion});
  return faces;
}

}  // namespace ripkit::zelda
