#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/process.hpp"
#include "ripkit/diagnostics.hpp"

namespace ripkit::cli {
namespace {

[[noreturn]] void fail_output() {
  throw Error(Code::io, "cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

void print(std::string_view text) {
  if (!write_text(stdout, text)) {
    fail_output();
  }
}

void flush_output() {
  if (std::fflush(stdout) != 0) {
    fail_output();
  }
}

void say(std::string_view text) {
  // A batch goes on when nobody listens.
  write_text(stderr, text);
}

void wait_for_enter() {
  say("Press Enter to close this window.\n");
  static_cast<void>(std::getchar());
}

}  // namespace ripkit::cli
