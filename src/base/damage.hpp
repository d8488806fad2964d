#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/source.hpp"

// A parser says what it expected, and where. These say what that means: the file is empty, or cut off.
namespace ripkit {

/// `text`, and for Code::truncated that the file is cut off, unless it has said as much.
std::string with_cause(Code code, std::string text);
std::string with_cause(const Error& error);

/// False of a file that cannot be read, whose size is 0 too.
bool is_empty_file(const Source& file);
/// Runs `read`. If that throws and `file` is empty, the error says only that. Some files are valid when empty, so it
/// is not refused beforehand.
void blame_if_empty(const Source& file, const std::function<void()>& read);
/// The same for the messages that reading `file` has given. The one that replaces them is as severe as the worst.
void blame_if_empty(const Source& file, Diagnostics& diagnostics);

}  // namespace ripkit
