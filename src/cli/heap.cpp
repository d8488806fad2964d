#include "cli/heap.hpp"

#include <cstdint>
#include <cstdlib>

#include "ripkit/batch.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace ripkit::cli {

#ifdef __GLIBC__
namespace {

constexpr int mebibyte = 1 << 20;
/// Addresses, which cost nothing until they are used. What the heap grows by later has small pages.
constexpr int main_heap = 192 * mebibyte;
constexpr int later_growth = 48 * mebibyte;

void tune_main_heap() {
  // The heap goes on a little before the start of a large page, which a tiny job then never has to clear.
  constexpr std::uintptr_t large_page = 2 * mebibyte;
  constexpr std::uintptr_t lead = mebibyte / 4;
  const auto end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  sbrk(static_cast<std::intptr_t>(large_page - (end + lead) % large_page));
  auto* const start = static_cast<char*>(sbrk(0));
  void* volatile const growth = std::malloc(lead * 3 / 4);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
  std::free(growth);
}

/// A thread's first allocation gives it a heap of its own, aligned to its size.
void tune_thread_heap() noexcept {
  constexpr std::uintptr_t size = 64 * mebibyte;
  if (auto* const inside = static_cast<char*>(std::malloc(1))) {
    madvise(inside - reinterpret_cast<std::uintptr_t>(inside) % size, size, MADV_HUGEPAGE);
    std::free(inside);
  }
}

}  // namespace

void tune_heap() {
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
  mallopt(M_TRIM_THRESHOLD, main_heap + later_growth);
  mallopt(M_TOP_PAD, main_heap);
  tune_main_heap();
  mallopt(M_TOP_PAD, later_growth);
  on_thread_start(tune_thread_heap);
}
#else
void tune_heap() {}
#endif

}  // namespace ripkit::cli
