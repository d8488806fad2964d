#pragma once

#include <cstdint>

#include "ripkit/diagnostics.hpp"

namespace ripkit::vdrift {

/// Reads text as words between blanks. A word that starts with `#` opens a comment, up to the end of its line.
class Words {
 public:
  explicit Words(std::string_view text) : text_(text) { skip_blanks(); }

  bool at_end() const { return position_ == text_.size(); }

  /// `what` names the word in errors: "a texture".
  std::string_view word(std::string_view what);
  float number(std::string_view what);
  /// Whole and not negative, though it may be written as "2.0".
  std::int64_t count(std::string_view what);

  /// Throws an error about the word that was read last, with its line.
  [[noreturn]] void reject(Code code, std::string_view text) const;

 private:
  void skip_blanks();

  std::string_view text_;
  std::size_t position_ = 0;
  std::size_t last_ = 0;
};

}  // namespace ripkit::vdrift
