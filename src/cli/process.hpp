#pragma once

#include <atomic>
#include <string>
#include <vector>

// What differs between operating systems.
namespace ripkit::cli {

/// Sets the process up, and gives its arguments as UTF-8, without the program's name.
std::vector<std::string> start_process(int argc, char** argv);

bool messages_go_to_terminal();

/// From here on the first Ctrl-C only sets the flag, so that no output is left half done.
const std::atomic<bool>& catch_interrupts();
/// Ends the process as the interrupt would have, if one came, so that a calling script stops too.
void pass_on_interrupt();

}  // namespace ripkit::cli
