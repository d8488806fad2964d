#include "cli/heap.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "ripkit/batch.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace ripkit::cli {

#ifdef __GLIBC__
namespace {

constexpr int mebibyte = 1 << 20;
constexpr int thread_heap = 64 * mebibyte;

/// What `ulimit -v` or `-d` allows, if either is set.
rlim_t address_cap() {
  rlimit all{RLIM_INFINITY};
  rlimit data{RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(all.rlim_cur, data.rlim_cur);
}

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

/// A thread's first allocation usually gives it a heap of its own, aligned to its size. If not, the advice is harmless.
void tune_thread_heap() noexcept {
  if (auto* const inside = static_cast<char*>(std::malloc(1))) {
    madvise(inside - reinterpret_cast<std::uintptr_t>(inside) % thread_heap, thread_heap, MADV_HUGEPAGE);
    std::free(inside);
  }
}

}  // namespace

void tune_heap() {
  // Addresses that are taken in advance cost nothing unless they are capped. Then they must stay a small share.
  const rlim_t cap = address_cap();
  const auto step = static_cast<int>(std::min<rlim_t>(48 * mebibyte, cap / 64));
  if (cap != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, static_cast<int>(std::min<rlim_t>(cap / 8 / thread_heap + 1, 1024)));
  }
  // Only the first step gets large pages, so it is a long one.
  const int first_step = 4 * step;
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
  mallopt(M_TRIM_THRESHOLD, first_step + step);
  mallopt(M_TOP_PAD, first_step);
  tune_main_heap();
  mallopt(M_TOP_PAD, step);
  on_thread_start(tune_thread_heap);
}
#else
void tune_heap() {}
#endif

}  // namespace ripkit::cli
