#pragma once

#include <glm/vec2.hpp>
#include <map>

#include "ripkit/options.hpp"
#include "ripkit/source.hpp"

// The two text files beside a Porsche Unleashed car. Here files and pages count from 0, as they do in the CRP.
namespace ripkit::ea {

/// One value of one of the options that choose a car's parts and tiles.
struct CarOption {
  int number = 0;
  int value = 0;
};

struct TpgStyle {
  std::string name;
  std::vector<CarOption> options;
};

struct TpgTile {
  /// It is used if any of these holds, or if there are none.
  std::vector<CarOption> conditions;
  bool in_showroom = true;
  bool takes_paint = true;
};

/// A shape archive whose pictures are the tiles of a page.
struct TpgArchive {
  std::optional<std::uint32_t> page;
  glm::ivec2 offset{0};
  /// The file that all cars share. Empty if the archive is inside the CRP.
  std::string_view shared_name;
  /// By their names in lower case.
  std::map<std::string, TpgTile> tiles;
};

struct TpgPage {
  /// 0 where it is not given.
  glm::ivec2 size{0};
  /// The page whose picture it repeats.
  std::optional<std::uint32_t> source;
};

struct Tpg {
  std::map<std::uint32_t, TpgArchive> archives;
  std::map<std::uint32_t, TpgPage> pages;
  /// In the order of their numbers.
  std::vector<TpgStyle> styles;
};

/// One section of a `.clr`.
struct CarColors {
  std::uint32_t number = 0;
  Rgb body{255, 255, 255};
  Rgb cabin{64, 64, 64};
};

Tpg read_tpg(const Source& source, Diagnostics& diagnostics);
/// In the order of the file. Never empty.
std::vector<CarColors> read_clr(const Source& source);

}  // namespace ripkit::ea
