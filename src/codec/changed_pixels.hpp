#pragma once

#include "ripkit/bytes.hpp"

namespace ripkit {

/// Calls `visit` with the position of each 1 in EditedPixels::changed, or a part of it. Long gaps cost next to nothing.
template <typename Visit>
void for_each_changed(Bytes changed, Visit visit) {
  const std::string_view marks = chars_of(changed);
  for (std::size_t at = marks.find('\1'); at != std::string_view::npos; at = marks.find('\1', at + 1)) {
    visit(at);
  }
}

}  // namespace ripkit
