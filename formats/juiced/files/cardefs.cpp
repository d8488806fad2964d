#include "juiced/files/cardefs.hpp"

#include <algorithm>

#include "base/typed_text.hpp"

namespace ripkit::juiced {
namespace {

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
  const std::string keyword = lower_case(words[0]);
  const auto fit = [&](const std::string& kind, std::string_view mesh) {
    car.stock[kind] = equal_ignoring_case(mesh, "NONE") ? "" : mesh;
  };
  if (keyword == "standard" && words.size() > 2) {
    fit(lower_case(words[1]), words[2]);
  } else if ((keyword == "standardwheels" || keyword == "standardexhaust") && words.size() > 1) {
    fit(keyword, words[1]);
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
