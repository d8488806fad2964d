#include "juiced/files/cardefs.hpp"

#include <algorithm>
#include <array>

#include "base/typed_text.hpp"

namespace ripkit::juiced {
namespace {

struct PartLine {
  std::string_view keyword;
  /// Empty if the mesh follows the keyword at once.
  std::string_view slot;
  std::string StockParts::* part;
};

constexpr std::array<PartLine, 7> part_lines{{
    {"STANDARD", "FBUMP", &StockParts::front_bumper},
    {"STANDARD", "RBUMP", &StockParts::rear_bumper},
    {"STANDARD", "BONNET", &StockParts::bonnet},
    {"STANDARD", "SPOILER", &StockParts::spoiler},
    {"STANDARD", "SKIRT", &StockParts::skirt},
    {"STANDARDWHEELS", "", &StockParts::wheel},
    {"STANDARDEXHAUST", "", &StockParts::exhaust},
}};

/// Up to a comment. Quotes hold a word together.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trim(line); !line.empty() && !line.starts_with(';'); line = trim(line)) {
    const std::size_t quote = line.starts_with('"') ? 1 : 0;
    line.remove_prefix(quote);
    words.push_back(line.substr(0, line.find_first_of(quote != 0 ? "\"" : " \t;")));
    line.remove_prefix(std::min(words.back().size() + quote, line.size()));
  }
  return words;
}

void read_line(const std::vector<std::string_view>& words, CarDefinition& car) {
  car.words.insert(car.words.end(), words.begin() + 1, words.end());
  for (const PartLine& line : part_lines) {
    const std::size_t mesh = line.slot.empty() ? 1 : 2;
    if (words.size() > mesh && equal_ignoring_case(words[0], line.keyword) &&
        (line.slot.empty() || equal_ignoring_case(words[1], line.slot))) {
      car.stock.*line.part = equal_ignoring_case(words[mesh], "NONE") ? "" : words[mesh];
    }
  }
}

}  // namespace

std::map<std::string, CarDefinition> read_cardefs(Bytes bytes) {
  std::map<std::string, CarDefinition> cars;
  CarDefinition* car = nullptr;
  const std::string text = typed_text_of(bytes);
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.empty()) {
      continue;
    }
    if (words.size() > 1 && equal_ignoring_case(words[0], "[BeginCar]")) {
      car = &cars[lower_case(words[1])];
      car->title = words.size() > 2 ? words[2] : "";
    } else if (equal_ignoring_case(words[0], "[EndCar]")) {
      car = nullptr;
    } else if (car != nullptr) {
      read_line(words, *car);
    }
  }
  return cars;
}

}  // namespace ripkit::juiced
