#pragma once

#include <atomic>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

// What differs between operating systems.
namespace ripkit::cli {

/// Sets the process up, and gives its arguments as UTF-8, without the program's name.
std::vector<std::string> start_process(int argc, char** argv);

/// Whether the program's console was opened for it alone, and will vanish with it.
bool has_own_window();
bool messages_go_to_terminal();
/// The width of that terminal now, if it tells.
std::optional<std::size_t> terminal_columns();
/// Has that terminal act on ANSI escapes. False if it cannot.
bool enable_escapes();
/// `text` is UTF-8, and ends with a whole character.
bool write_text(std::FILE* stream, std::string_view text);

/// From here on the first Ctrl-C only sets the flag, so that no output is left half done.
const std::atomic<bool>& catch_interrupts();
/// Gives `code` for main() to return, or ends the process itself. After an interrupt it ends as that would have, so
/// that a calling script stops too.
int end_process(int code);

}  // namespace ripkit::cli
