#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "cli/process.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ripkit::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;

void note_interrupt(int number) {
  caught_signal = number;
  interrupted = true;
}

void handle(int number, void (*handler)(int), unsigned flags = 0) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(flags);
  sigaction(number, &action, nullptr);
}

/// Page faults on fresh memory cost more than encoding an image. So the heap keeps what is freed, and has large pages.
void tune_heap() {
#ifdef __GLIBC__
  constexpr int mebibyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
  mallopt(M_TRIM_THRESHOLD, 64 * mebibyte);
  mallopt(M_TOP_PAD, 48 * mebibyte);
  // The heap goes on a little before the start of a large page, which a tiny job then never has to clear.
  constexpr std::uintptr_t large_page = 2 * mebibyte;
  constexpr std::uintptr_t lead = mebibyte / 4;
  const auto end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  sbrk(static_cast<std::intptr_t>(large_page - (end + lead) % large_page));
  auto* const start = static_cast<char*>(sbrk(0));
  void* volatile const growth = std::malloc(lead * 3 / 4);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
  std::free(growth);
#endif
}

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) {
  tune_heap();
  handle(SIGXFSZ, SIG_IGN);  // so that a size quota is an error like a full disk
  return {argv + std::min(argc, 1), argv + argc};
}

bool has_own_window() { return false; }

bool messages_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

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
