#include "batch/run/dump_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"

namespace ripkit {
namespace {

std::string_view last_word_of(std::string_view name) { return name.substr(name.rfind(' ') + 1); }

bool names_hex_number(std::string_view name) {
  constexpr std::array<std::string_view, 10> words{"address", "end",  "flags", "hash",   "id",
                                                   "link",    "mask", "masks", "offset", "signature"};
  return std::ranges::contains(words, last_word_of(name)) || name.starts_with("offset of ");
}

struct ValueSpeller {
  std::string_view name;
  std::size_t most_items;

  std::string operator()(std::monostate /*null*/) const { return "none"; }
  std::string operator()(const auto& scalar) const { return fmt::to_string(scalar); }
  std::string operator()(const std::string& text) const { return printable(text); }

  std::string operator()(std::int64_t number) const {
    return names_hex_number(name) ? fmt::format("{:#x}", number) : fmt::to_string(number);
  }

  std::string operator()(const Array& items) const {
    // An offset of several numbers is a position in space, not in a file.
    const std::string_view item_name = last_word_of(name) == "offset" ? "" : name;
    std::vector<std::string> texts;
    for (const Value& item : std::span(items).first(std::min(items.size(), most_items))) {
      texts.push_back(spelled_value(item_name, item, most_items));
    }
    if (texts.size() < items.size()) {
      texts.push_back(fmt::format("and {} more", items.size() - texts.size()));
    }
    return "[" + join(texts) + "]";
  }

  std::string operator()(const Object& entries) const {
    std::vector<std::string> texts;
    for (const auto& [key, item] : entries) {
      texts.push_back(printable(key) + ": " + spelled_value(key, item, most_items));
    }
    return "{" + join(texts) + "}";
  }
};

}  // namespace

std::string spelled_value(std::string_view name, const Value& value, std::size_t most_items) {
  return std::visit(ValueSpeller{name, most_items}, value.data());
}

}  // namespace ripkit
