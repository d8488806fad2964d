#include "ea/scene/car_variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace ripkit::ea {
namespace {

int differences_from_default(const CarVariants::Choice& choice) {
  return (choice.style > 0 ? 1 : 0) + (choice.color > 0 ? 1 : 0) + (choice.damaged ? 1 : 0);
}

}  // namespace

CarVariants::CarVariants(std::vector<std::string> styles, std::vector<std::string> colors, bool has_damage)
    : styles_(std::move(styles)), colors_(std::move(colors)), has_damage_(has_damage) {
  for (std::size_t damage = 0; damage < (has_damage ? 2U : 1U); ++damage) {
    for (std::size_t color = 0; color < std::max<std::size_t>(colors_.size(), 1); ++color) {
      for (std::size_t style = 0; style < std::max<std::size_t>(styles_.size(), 1); ++style) {
        choices_.push_back({style, color, damage > 0});
      }
    }
  }
  std::ranges::stable_sort(choices_, {}, differences_from_default);
}

std::vector<std::string> CarVariants::names() const {
  if (choices_.size() < 2) {
    return {};
  }
  return choices_ | std::views::transform([&](const Choice& choice) { return name_of(choice); }) |
         std::ranges::to<std::vector>();
}

CarVariants::Choice CarVariants::choose(const BuildContext& context) const {
  if (context.selection.variant) {
    return choices_.at(*context.selection.variant);
  }
  std::vector<std::string> examples;
  if (styles_.size() > 1) {
    examples.push_back(styles_[1]);
  }
  if (colors_.size() > 1) {
    examples.push_back(colors_[1]);
  }
  if (has_damage_) {
    examples.emplace_back("damaged");
  }
  if (!examples.empty()) {
    const std::string combined = examples.size() > 1 ? " or " + join(examples, "+") : "";
    context.diagnostics.note(
        Code::left_out,
        fmt::format("left out: other variants, which dump lists (add --variant {}{})", join(examples), combined));
  }
  return {};
}

std::string CarVariants::name_of(const Choice& choice) const {
  std::vector<std::string> words;
  if (choice.style > 0) {
    words.push_back(styles_[choice.style]);
  }
  if (choice.color > 0) {
    words.push_back(colors_[choice.color]);
  }
  if (choice.damaged) {
    words.emplace_back("damaged");
  }
  if (!words.empty()) {
    return join(words, "+");
  }
  if (!styles_.empty()) {
    return styles_.front();
  }
  return colors_.empty() ? "intact" : colors_.front();
}

}  // namespace ripkit::ea
