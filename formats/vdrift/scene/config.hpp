#pragma once

#include <map>

#include "ripkit/document.hpp"
#include "vdrift/files/config_file.hpp"

namespace ripkit::vdrift {

struct Setting {
  std::string text;
  /// The included file that holds it, or empty.
  std::string file;
  std::size_t line = 0;
};

/// One section of the game's text grammar. Keys are in lower case, and sections in the game's order.
struct Config {
  /// As the file spells it.
  std::string name;
  /// For a section that a `&` reference filled: the folder part of that reference, with its slash.
  std::string folder;
  std::map<std::string, Setting, std::less<>> values;
  std::map<std::string, Config, std::less<>> sections;

  /// Dots nest. Null if there is none.
  const Config* section(std::string_view path) const;
  bool has(std::string_view key) const { return values.contains(key); }
  /// Empty if there is none.
  std::string_view text(std::string_view key) const;
  /// Comma-separated.
  std::vector<std::string> names(std::string_view key) const;

  // These throw, naming the line, if the value is malformed or ambiguous. Real files have mistakes in values that
  // nothing draws, so read only what is used.

  bool flag(std::string_view key, bool fallback = false) const;
  float number(std::string_view key, float fallback = 0) const;
  /// Components that are left out keep their `fallback`.
  glm::vec3 vector(std::string_view key, glm::vec3 fallback = glm::vec3(0)) const;
  /// With an optional alpha. Components that are left out are 1.
  glm::vec4 color(std::string_view key) const;

  /// Throws an error about a value that is there, with its line.
  [[noreturn]] void reject(std::string_view key, std::string_view expected) const;
};

/// Follows `&` references and includes into `folders`.
Config link_config(const ConfigFile& file, const LinkContext& context, const SearchPath& folders);

// From `position`, `rotation` and `scale`, in glTF's axes.

glm::vec3 position_of(const Config& section);
glm::quat rotation_of(const Config& section);
glm::vec3 scale_of(const Config& section);
Trs placement_of(const Config& section);

void describe(const Config& section, Outline outline);

}  // namespace ripkit::vdrift
