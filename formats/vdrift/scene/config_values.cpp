// The values of a Config. The game reads a number as far as it can and takes the rest for 0, which turns a decimal
// comma into other geometry. Here that is an error.
#include <algorithm>
#include <glm/trigonometric.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "vdrift/scene/config.hpp"

namespace ripkit::vdrift {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether the two read as one number, if the comma between them is a decimal one.
bool could_be_one_number(std::string_view left, std::string_view right) {
  return is_digits(left.substr(std::min(left.find_first_not_of(" \t+-"), left.size()))) &&
         is_digits(right.substr(0, right.find_last_not_of(" \t") + 1));
}

/// Three items are never suspect. Two may be one number, as in "0,72". The four of a colour may be three, if a "0,5"
/// has the only comma without a blank after it, or would give a channel greater than 1.
bool hides_decimal_comma(const std::vector<std::string_view>& items) {
  if (items.size() != 4) {
    return items.size() == 2 && could_be_one_number(items[0], items[1]);
  }
  const auto spaced = std::ranges::count_if(items, [](std::string_view item) { return item.starts_with(' '); });
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (trim(items[i - 1]) == "0" && could_be_one_number(items[i - 1], items[i]) &&
        (spaced == 2 || parse_number(trim(items[i])) > 1.F)) {
      return true;
    }
  }
  return false;
}

template <int Length>
glm::vec<Length, float> numbers_of(const Config& section, std::string_view key, glm::vec<Length, float> numbers) {
  const std::string_view text = section.text(key);
  const std::vector<std::string_view> items = split(text.substr(0, text.find_last_not_of(", \t") + 1), ",");
  if (std::ssize(items) > Length || hides_decimal_comma(items)) {
    section.reject(key, fmt::format("up to {} numbers with decimal points, not decimal commas", Length));
  }
  for (int i = 0; i < std::ssize(items); ++i) {
    if (const std::string_view item = trim(items[i]); !item.empty()) {
      const std::optional<float> number = parse_number(item);
      if (!number) {
        section.reject(key, "numbers with commas between them");
      }
      numbers[i] = *number;
    }
  }
  return numbers;
}

}  // namespace

std::string_view Config::text(std::string_view key) const {
  const auto found = values.find(key);
  return found == values.end() ? std::string_view() : found->second.text;
}

std::vector<std::string> Config::names(std::string_view key) const {
  std::vector<std::string> found;
  for (const std::string_view item : split(text(key), ",")) {
    const std::vector<std::string_view> words = split_words(item);
    found.push_back(words.empty() ? "" : folder + std::string(words.front()));
  }
  return found;
}

bool Config::flag(std::string_view key, bool fallback) const {
  const std::string word = lower_case(text(key));
  if (std::string_view rest = word; const std::optional<float> value = take_number(rest)) {
    if (!rest.empty() || (*value != 0 && *value != 1)) {
      reject(key, "true, false, 1 or 0");
    }
    return *value == 1;
  }
  return word.empty() ? fallback : word == "true" || word == "on";
}

float Config::number(std::string_view key, float fallback) const {
  const std::optional<float> value = has(key) ? parse_number(trim(text(key))) : fallback;
  if (!value) {
    reject(key, "one number, with a decimal point if any");
  }
  return *value;
}

glm::vec3 Config::vector(std::string_view key, glm::vec3 fallback) const { return numbers_of(*this, key, fallback); }

glm::vec4 Config::color(std::string_view key) const { return numbers_of(*this, key, glm::vec4(1)); }

void Config::reject(std::string_view key, std::string_view expected) const {
  const Setting& setting = values.at(std::string(key));
  fail(Code::malformed, "{}line {}: {}: expected {}, found '{:.60}'", setting.file.empty() ? "" : setting.file + ": ",
       setting.line, key, expected, printable(setting.text));
}

glm::vec3 position_of(const Config& section) { return from_z_up(section.vector("position")); }

glm::quat rotation_of(const Config& section) {
  // About X first, then Y, then Z.
  return from_z_up(glm::quat(glm::radians(section.vector("rotation"))));
}

glm::vec3 scale_of(const Config& section) {
  const glm::vec3 scale = section.vector("scale", glm::vec3(1));
  // The game reads one number as (s, 0, 0), which collapses the part and cannot be what its author meant.
  return section.text("scale").contains(',') ? glm::vec3(scale.x, scale.z, scale.y) : glm::vec3(scale.x);
}

Trs placement_of(const Config& section) { return {position_of(section), rotation_of(section), scale_of(section)}; }

}  // namespace ripkit::vdrift
