#include "cli/suggestions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ripkit/text.hpp"

namespace ripkit::cli {
namespace {

std::optional<std::string_view> word_meant(std::string_view typed, const std::vector<std::string>& words) {
  // Two swapped letters are two changes, which is too many for a short word.
  for (std::size_t i = 1; i < typed.size(); ++i) {
    std::string swapped(typed);
    std::swap(swapped[i - 1], swapped[i]);
    if (const std::optional<std::string_view> word = nearest(swapped, words, 0)) {
      return word;
    }
  }
  const std::string_view letters = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
  if (const std::optional<std::string_view> word =
          nearest(typed, words, std::min<std::size_t>(letters.size() / 3, 3))) {
    return word;
  }
  const auto longer = std::ranges::find_if(words, [&](const std::string& word) { return word.contains(letters); });
  return letters.size() >= 3 && longer != words.end() ? std::optional<std::string_view>(*longer) : std::nullopt;
}

}  // namespace

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& words) {
  const std::optional<std::string_view> word = word_meant(typed, words);
  return word ? fmt::format("; did you mean {}?", *word) : "";
}

}  // namespace ripkit::cli
