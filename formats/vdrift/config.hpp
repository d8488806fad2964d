#pragma once

#include <map>

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// One section of the game's text grammar. Keys are in lower case, and sections in the game's order.
struct Config {
  /// As the file spells it.
  std::string name;
  /// For a section that a `&` reference filled: the folder part of that reference, with its slash.
  std::string folder;
  std::map<std::string, std::string, std::less<>> values;
  std::map<std::string, Config, std::less<>> sections;

  /// Dots nest. Null if there is none.
  const Config* section(std::string_view path) const;
  bool has(std::string_view key) const { return values.contains(key); }
  /// Empty if there is none.
  std::string_view text(std::string_view key) const;
  /// Comma-separated.
  std::vector<std::string> names(std::string_view key) const;
  bool flag(std::string_view key, bool fallback = false) const;
  float number(std::string_view key, float fallback = 0) const;
  /// Components that are left out keep their `fallback`. One that is no number is 0, with a warning.
  glm::vec4 vector(std::string_view key, glm::vec4 fallback, Diagnostics& diagnostics) const;
};

/// Follows `&` references and includes into `folders`.
Config read_config(const Source& source, const Context& context, const SearchPath& folders);

/// Whether `text` has a header for one of these sections or for one inside them.
bool opens_section(std::string_view text, std::initializer_list<std::string_view> names);

/// From `position`, `rotation` and `scale`, in glTF's axes.
Trs placement_of(const Config& section, Diagnostics& diagnostics);

void describe(const Config& section, Outline outline);

}  // namespace ripkit::vdrift
