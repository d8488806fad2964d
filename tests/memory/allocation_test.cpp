// Memory runs out once at each place where a parser asks for it. This runs the unwinding that damaged files seldom
// reach, so that a sanitizer sees what is freed twice or never. It is a program of its own because it replaces `new`.

#include <execinfo.h>

#include <cstdlib>
#include <set>

#include "base/parallel.hpp"
#include "fuzz/exercise.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

/// Enough callers to get past the standard library's own in a build without inlining.
using Place = std::array<void*, 22>;

/// Is asked about each allocation of this thread, by its number, whether it is to fail.
struct Watch {
  std::function<bool(std::size_t)> fails;
  std::size_t count = 0;
};

thread_local Watch* watch = nullptr;

bool next_allocation_fails() {
  Watch* const paused = std::exchange(watch, nullptr);
  const bool fails = paused != nullptr && paused->fails(paused->count++);
  watch = paused;
  return fails;
}

/// False if running out of memory cost the input some of its assets.
bool parses_whole(const fuzz::Case& content, std::string_view format, std::size_t assets, Watch own) {
  const std::shared_ptr<void> stop(nullptr, [](void* /*nothing*/) { watch = nullptr; });
  watch = &own;
  try {
    return fuzz::exercise(content, format) == assets;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

TEST(Allocation, MayFailAnywhereInAParse) {
  limit_threads(1);
  std::set<Place> places;
  std::size_t failures = 0;
  for (const fuzz::Seed& seed : fuzz::built_seeds()) {
    SCOPED_TRACE(seed.content.input);
    const fuzz::Case content{"lq", seed.content.input, seed.content.files};
    const std::size_t assets = fuzz::exercise(content, seed.format);
    std::vector<std::size_t> at_new_places;
    const auto survey = [&](std::size_t number) {
      Place callers{};
      backtrace(callers.data(), callers.size());
      if (places.insert(callers).second) {
        at_new_places.push_back(number);
      }
      return false;
    };
    ASSERT_TRUE(parses_whole(content, seed.format, assets, {survey}));
    for (const std::size_t doomed : at_new_places) {
      failures += parses_whole(content, seed.format, assets, {[=](std::size_t n) { return n == doomed; }}) ? 0 : 1;
    }
    EXPECT_EQ(fuzz::exercise(content, seed.format), assets);
  }
  EXPECT_GT(failures, places.size() / 2);
}

}  // namespace
}  // namespace ripkit::test

void* operator new(std::size_t size) {
  void* const memory = ripkit::test::next_allocation_fails() ? nullptr : std::malloc(size);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
