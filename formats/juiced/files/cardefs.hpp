// scripts/cardefs.txt: the parts that the game fits to each car.
#pragma once

#include <map>

#include "ripkit/bytes.hpp"

namespace ripkit::juiced {

/// The meshes of a stock car. An empty name is no part.
struct StockParts {
  std::string front_bumper;
  std::string rear_bumper;
  std::string bonnet;
  std::string spoiler;
  /// Without `_L` or `_R`.
  std::string skirt;
  std::string wheel;
  std::string exhaust;
};

struct CarDefinition {
  std::string title;
  StockParts stock;
  /// All words after a line's first. The names of the tuning parts are among them.
  std::vector<std::string> words;
};

/// By the car's name in lower case.
std::map<std::string, CarDefinition> read_cardefs(Bytes bytes);

}  // namespace ripkit::juiced
