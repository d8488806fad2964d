#pragma once

#include "base/text.hpp"

namespace ripkit {

/// text_of() for a file that people edit. No-break spaces, which come with lines pasted from a web page, become blanks.
std::string typed_text_of(Bytes bytes);

}  // namespace ripkit
