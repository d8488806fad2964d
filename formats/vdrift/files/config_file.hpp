#pragma once

#include "ripkit/source.hpp"

namespace ripkit::vdrift {

/// One line that is neither blank nor a comment.
struct Statement {
  /// `[value]`, `include value`, or `key = value`.
  enum class Kind : std::uint8_t { header, include, assignment };

  Kind kind;
  std::uint32_t line;
  std::string_view key;
  std::string_view value;
};

/// One file in the game's text grammar, with its includes and references not yet followed.
struct ConfigFile {
  /// What the statements point into.
  Blob text;
  std::vector<Statement> statements;
};

ConfigFile read_config_file(const Source& source);

/// Whether `text` has a header for one of these sections or for one inside them.
bool opens_section(std::string_view text, std::initializer_list<std::string_view> names);

}  // namespace ripkit::vdrift
