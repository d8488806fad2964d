// scripts/cardefs.txt: the parts that the game fits to each car.
#pragma once

#include <map>

#include "ripkit/bytes.hpp"

namespace ripkit::juiced {

/// The meshes of a stock car, by the word in front of each, in lower case: "fbump", "skirt", "standardwheels".
using StockParts = std::map<std::string, std::string>;

struct CarDefinition {
  std::string title;
  StockParts stock;
  /// All words after a line's first. The names of the tuning parts are among them.
  std::vector<std::string> words;
};

/// By the car's name in lower case.
std::map<std::string, CarDefinition> read_cardefs(Bytes bytes);

}  // namespace ripkit::juiced
