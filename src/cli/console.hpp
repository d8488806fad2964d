#pragma once

#include <string_view>

namespace ripkit::cli {

/// Data, to standard output. Throws Error if it cannot be written.
void print(std::string_view text);
void flush_output();
/// Messages, to standard error.
void say(std::string_view text);
void wait_for_enter();

}  // namespace ripkit::cli
