#pragma once

#include "builders/ea/files.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {

using namespace build::ea;
using Lines = std::vector<std::string>;

inline constexpr Rgba clear{0, 0, 0, 0};
inline constexpr Rgba black{0, 0, 0, 255};
inline constexpr Rgba white{255, 255, 255, 255};
inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba green{0, 255, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};

/// One red pixel.
inline Record dot() { return {0x7F, 1, 1, {0, 0, 255}}; }

/// Those of all assets, as "member/image".
inline Lines image_names(const Parsed& parsed) {
  Lines names;
  for (const Loaded& loaded : parsed.assets) {
    for (const Image& image : loaded.asset.images) {
      names.push_back(loaded.member.empty() ? image.name : loaded.member + "/" + image.name);
    }
  }
  return names;
}

inline std::vector<Rgba> first_colors(const Buffer& archive, const Options& options = {}) {
  return colors_of(parse("a.fsh", archive, options).asset().images.at(0));
}

/// Of an archive with one entry.
inline std::vector<Rgba> colors_in(const std::vector<Record>& records, std::string_view magic = "SHPI",
                                   const Options& options = {}) {
  return first_colors(archive_of({{"test", records}}, magic), options);
}

inline Buffer indices_of(const Image& image) {
  const Pixels pixels = std::get<Pixels>(image.load());
  EXPECT_EQ(pixels.layout(), Pixels::Layout::indexed);
  return {pixels.bytes().begin(), pixels.bytes().end()};
}

inline Buffer indices_in(const Record& record, std::string_view magic = "SHPI") {
  return indices_of(parse("a.fsh", archive_of({{"test", {record}}}, magic)).asset().images.at(0));
}

}  // namespace ripkit::test
