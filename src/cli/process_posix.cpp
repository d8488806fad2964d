#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>

#include "cli/process.hpp"

namespace ripkit::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;

void note_interrupt(int number) {
  caught_signal = number;
  interrupted = true;
}

void handle(int number, void (*handler)(int), unsigned flags = 0) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(flags);
  sigaction(number, &action, nullptr);
}

/// A file that we open would otherwise get the number of a closed stream, and with it that stream's text.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) {
      open("/", O_RDONLY);  // takes the lowest free number, and fails every read and write as a closed stream does
    }
  }
}

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) {
  occupy_closed_streams();
  handle(SIGXFSZ, SIG_IGN);  // so that a size quota is an error like a full disk
  return {argv + std::min(argc, 1), argv + argc};
}

bool has_own_window() { return false; }

bool messages_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

std::optional<std::size_t> terminal_columns() {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
    return std::nullopt;
  }
  return size.ws_col;
}

bool enable_escapes() { return true; }

bool write_text(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

const std::atomic<bool>& catch_interrupts() {
  handle(SIGPIPE, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the caller ignores, as nohup does, stays ignored.
    if (struct sigaction before{}; sigaction(number, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
      handle(number, note_interrupt, SA_RESETHAND | SA_RESTART);
    }
  }
  return interrupted;
}

int end_process(int code) {
  if (interrupted) {
    static_cast<void>(std::raise(caught_signal));
  }
  return code;
}

}  // namespace ripkit::cli
