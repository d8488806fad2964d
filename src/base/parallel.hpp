#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>

namespace ripkit {

/// Runs `work(0)` to `work(count - 1)`, on as many threads as are free. Calls may nest: a thread that an outer
/// loop no longer needs joins an inner one. If some throw, the exception of the lowest index comes out.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same for two different jobs.
inline void side_by_side(const std::function<void()>& first, const std::function<void()>& second) {
  parallel_for(2, [&](std::size_t i) { (i == 0 ? first : second)(); });
}

/// The same for items that may be tiny: neighbours go to one thread together, until they cost `batch_cost`.
void parallel_in_batches(std::size_t count, std::size_t batch_cost, const std::function<std::size_t(std::size_t)>& cost,
                         const std::function<void(std::size_t)>& work);

/// The same for items that may be huge: those go first, so that no thread is left alone with one at the end.
/// Of several exceptions, that of the largest item comes out.
void parallel_largest_first(std::size_t count, const std::function<std::size_t(std::size_t)>& cost,
                            const std::function<void(std::size_t)>& work);

/// A pass over this many takes longer than waking a thread does.
inline constexpr std::size_t vertices_worth_a_thread = 16384;

/// 0 is one for each core.
void limit_threads(unsigned count);
void prepare_threads_with(void (*prepare)() noexcept);

/// Makes work wait while too much memory is in use. One job alone may always go over.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::uint64_t bytes) : total_(bytes) {}

  /// Held for as long as the memory is. A holder must not ask the same budget again.
  class Lease {
   public:
    Lease(MemoryBudget& budget, std::uint64_t bytes);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

   private:
    MemoryBudget& budget_;
    std::uint64_t bytes_;
  };

 private:
  std::uint64_t total_;
  std::uint64_t used_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace ripkit
