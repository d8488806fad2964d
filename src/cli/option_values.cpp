#include "cli/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "cli/suggestions.hpp"
#include "ripkit/format.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::cli {
namespace {

[[noreturn]] void reject(std::string_view option, std::string_view text, std::string_view expected) {
  throw Error(Code::usage, fmt::format("{} {}: expected {}", option, text, expected));
}

template <typename Number, typename... Base>
std::optional<Number> number_of(std::string_view text, Base... base) {
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return fault == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<Rgb> rgb_of(std::string_view text) {
  text.remove_prefix(text.starts_with('#') ? 1 : 0);
  const std::optional<std::uint32_t> word = number_of<std::uint32_t>(text, 16);
  if (!word || text.size() != 6) {
    return std::nullopt;
  }
  return Rgb{static_cast<std::uint8_t>(*word >> 16U), static_cast<std::uint8_t>(*word >> 8U),
             static_cast<std::uint8_t>(*word)};
}

}  // namespace

Rgb parse_paint(std::string_view text) {
  const std::optional<Rgb> rgb = rgb_of(text);
  if (!rgb) {
    reject("--paint", text, "six hex digits, such as c81e1e");
  }
  return *rgb;
}

ColorKey parse_color_key(std::string_view text) {
  using Kind = ColorKey::Kind;
  if (text == "auto" || text == "none" || text == "zero16") {
    return {text == "auto" ? Kind::automatic : text == "none" ? Kind::none : Kind::zero16};
  }
  if (const std::optional<std::uint8_t> index = number_of<std::uint8_t>(text)) {
    return {.kind = Kind::index, .index = *index};
  }
  if (const std::optional<Rgb> rgb = text.starts_with("rgb:") ? rgb_of(text.substr(4)) : std::nullopt) {
    return {.kind = Kind::rgb, .rgb = *rgb};
  }
  reject("--color-key", text, "auto, none, zero16, a palette index from 0 to 255, or rgb:RRGGBB");
}

Pose parse_pose(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto frame =
      colon == std::string_view::npos ? std::optional<std::size_t>(0) : number_of<std::size_t>(text.substr(colon + 1));
  if (!frame || colon == 0) {
    reject("--pose", text, "the name of an animation, or NAME:FRAME with frames counted from 0");
  }
  return {std::string(text.substr(0, colon)), *frame};
}

float parse_scale(std::string_view text) {
  const float scale = number_of<float>(text).value_or(0);
  if (!(scale >= 1e-6F && scale <= 1e6F)) {
    reject("--scale", text, "a number from 0.000001 to 1000000");
  }
  return scale;
}

void set_lod(std::string_view text, Options& options) {
  options.all_lods = text == "all";
  options.lod = number_of<std::size_t>(text);
  if (!options.all_lods && !options.lod) {
    reject("--lod", text, "a number, or all");
  }
}

void set_size(std::string_view text, View& view) {
  const std::size_t cross = text.find_first_of("xX");
  view.width = number_of<std::uint16_t>(text.substr(0, cross)).value_or(0);
  view.height = cross == std::string_view::npos ? (view.width * 3 + 3) / 4
                                                : number_of<std::uint16_t>(text.substr(cross + 1)).value_or(0);
  if (std::min(view.width, view.height) == 0 || std::max(view.width, view.height) > limits::preview_side) {
    reject("--size", text, fmt::format("a width or WIDTHxHEIGHT, from 1 to {}", limits::preview_side));
  }
}

void add_layer(std::string_view name, Options& options) {
  bool known = false;
  for (const auto [i, layer_name] : std::views::enumerate(layer_names)) {
    if (name == "all" || name == layer_name) {
      options.layers.insert(static_cast<Layer>(i));
      known = true;
    }
  }
  if (!known) {
    std::vector<std::string> names(layer_names.begin(), layer_names.end());
    names.emplace_back("all");
    reject_choice("--with", name, names);
  }
}

std::string parse_format(std::string_view name) {
  if (find_format(name) != nullptr) {
    return std::string(name);
  }
  std::vector<std::string> names;
  for (const Format* format : formats()) {
    names.emplace_back(format->name);
  }
  reject("--format", name, "a name that `ripkit formats` lists" + did_you_mean(name, names));
}

std::string parse_code(std::string_view name) {
  const std::vector<std::string> names = code_names();
  if (!std::ranges::contains(names, name)) {
    reject_choice("--allow", name, names);
  }
  return std::string(name);
}

void reject_choice(std::string_view option, std::string_view text, const std::vector<std::string>& choices) {
  reject(option, text, fmt::format("one of {}{}", fmt::join(choices, ", "), did_you_mean(text, choices)));
}

}  // namespace ripkit::cli
