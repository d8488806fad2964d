#include "vdrift/files/words.hpp"

#include <algorithm>
#include <cmath>

#include "base/content.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"

namespace ripkit::vdrift {

void Words::skip_blanks() {
  while (!at_end() && (is_blank(text_[position_]) || text_[position_] == '#')) {
    position_ =
        text_[position_] == '#' ? std::min(text_.find_first_of("\r\n", position_), text_.size()) : position_ + 1;
  }
}

std::string_view Words::word(std::string_view what) {
  if (at_end()) {
    reject(Code::truncated, fmt::format("expected {}, found the end of the file", what));
  }
  for (last_ = position_; !at_end() && !is_blank(text_[position_]);) {
    ++position_;
  }
  const std::string_view found = text_.substr(last_, position_ - last_);
  skip_blanks();
  return found;
}

float Words::number(std::string_view what) {
  const std::string_view found = word(what);
  const std::optional<float> value = parse_number(found);
  if (!value) {
    reject(Code::malformed, fmt::format("expected {}, found '{:.40}'", what, printable(found)));
  }
  return *value;
}

std::int64_t Words::count(std::string_view what) {
  const float value = number(what);
  if (value < 0 || value > 1e15F || value != std::floor(value)) {
    reject(Code::malformed, fmt::format("expected {}, found {}", what, value));
  }
  return static_cast<std::int64_t>(value);
}

void Words::reject(Code code, std::string_view text) const {
  fail(code, "line {}: {}", std::max<std::size_t>(split_lines(text_.substr(0, last_ + 1)).size(), 1), text);
}

}  // namespace ripkit::vdrift
