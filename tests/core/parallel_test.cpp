#include "base/parallel.hpp"

#include <atomic>
#include <latch>

#include "ripkit/batch.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

thread_local bool prepared = false;

TEST(Threads, ArePreparedBeforeTheyWork) {
  on_thread_start([]() noexcept { prepared = true; });
  set_thread_count(3);
  std::latch all_at_work(3);
  std::atomic<int> count = 0;
  parallel_for(3, [&](std::size_t) {
    count += prepared ? 1 : 0;
    all_at_work.arrive_and_wait();
  });
  on_thread_start(nullptr);
  set_thread_count(0);
  EXPECT_EQ(count, 2) << "the caller's own thread is not ripkit's to prepare";
}

TEST(Threads, TakeTheLargestFirst) {
  const std::vector<std::size_t> costs{1, 9, 1, 5};
  std::vector<std::size_t> order;
  set_thread_count(1);
  parallel_largest_first(
      costs.size(), [&](std::size_t i) { return costs[i]; }, [&](std::size_t i) { order.push_back(i); });
  set_thread_count(0);
  EXPECT_THAT(order, ElementsAre(1, 3, 0, 2));
}

}  // namespace
}  // namespace ripkit::test
