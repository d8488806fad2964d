#include "juiced/files/pmd.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/fail.hpp"
#include "base/typed_text.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::array<std::string_view, 6> base_keys{"Opaque Texture", "Alpha Texture", "Alpha Test Texture",
                                                    "Texture",        "Texture 1",     "Paint Work"};
constexpr std::array<std::string_view, 5> other_texture_keys{"Scratch", "Scratch & Reflect", "Night-Light",
                                                             "Reflection Map", "Texture 2"};

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::ranges::any_of(keys, [&](std::string_view known) { return equal_ignoring_case(known, key); });
}

bool ends_in_ptd(std::string_view value) { return equal_ignoring_case(file_extension(value), ".ptd"); }

/// A value holds the artist's path to the source image, of which only the stem counts.
std::optional<std::string> texture_file(std::string_view value) {
  const std::string_view stem = file_stem(value);
  return stem.empty() || equal_ignoring_case(stem, "(null)") ? std::nullopt : std::optional(std::string(stem) + ".ddt");
}

}  // namespace

Pmd::Pmd(Bytes bytes) {
  const std::string text = typed_text_of(bytes);
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
      lines_.push_back({std::string(trim(line.substr(0, equals))), std::string(trim(line.substr(equals + 1))), number});
    }
  }
}

const Pmd::Line* Pmd::line_of(std::string_view key) const {
  const auto found = std::ranges::find_if(lines_, [&](const Line& line) { return equal_ignoring_case(line.key, key); });
  return found == lines_.end() ? nullptr : &*found;
}

std::string_view Pmd::value(std::string_view key, std::string_view otherwise) const {
  const Line* line = line_of(key);
  return line == nullptr ? otherwise : line->value;
}

std::vector<float> Pmd::numbers(std::string_view key, std::size_t most, std::string_view expected) const {
  const Line* line = line_of(key);
  if (line == nullptr) {
    return {};
  }
  std::vector<float> found;
  for (const std::string_view word : split_words(line->value)) {
    const std::optional<float> parsed = parse_number(word);
    if (!parsed || found.size() == most) {
      fail(Code::malformed, "line {}: {}: expected {}, found '{:.60}'", line->number, key, expected,
           printable(line->value));
    }
    found.push_back(*parsed);
  }
  return found;
}

bool Pmd::flag(std::string_view key) const { return !equal_ignoring_case(value(key, "FALSE"), "FALSE"); }

std::optional<float> Pmd::number(std::string_view key) const {
  const std::vector<float> found = numbers(key, 1, "one number, with a decimal point if any");
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Rgb> Pmd::color(std::string_view key) const {
  // A fourth number would be alpha, which the game ignores.
  const std::vector<float> levels = numbers(key, 4, "red, green and blue with blanks between them");
  Rgb color{};
  for (auto&& [channel, level] : std::views::zip(color, levels)) {
    channel = static_cast<std::uint8_t>(std::lround(std::clamp(level, 0.F, 255.F)));
  }
  return levels.empty() ? std::nullopt : std::optional(color);
}

std::optional<std::string> Pmd::base_texture() const {
  for (const std::string_view key : base_keys) {
    if (std::optional<std::string> file = texture_file(value(key, ""))) {
      return file;
    }
  }
  // The keys of many classes are undocumented.
  const auto first = std::ranges::find_if(
      lines_, [](const Line& line) { return ends_in_ptd(line.value) && !is_among(other_texture_keys, line.key); });
  return first == lines_.end() ? std::nullopt : texture_file(first->value);
}

std::vector<std::string> Pmd::textures() const {
  std::vector<std::string> files;
  for (const Line& line : lines_) {
    const bool is_texture =
        ends_in_ptd(line.value) || is_among(base_keys, line.key) || is_among(other_texture_keys, line.key);
    if (std::optional<std::string> file = is_texture ? texture_file(line.value) : std::nullopt) {
      files.push_back(std::move(*file));
    }
  }
  return files;
}

}  // namespace ripkit::juiced
