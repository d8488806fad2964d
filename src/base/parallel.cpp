#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <list>
#include <numeric>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace ripkit {
namespace {

struct Loop {
  const std::function<void(std::size_t)>& work;
  std::size_t count;
  /// The loop whose item started this one.
  const Loop* outer;
  std::atomic<std::size_t> next = 0;
  std::size_t guests = 0;
  std::exception_ptr error;
  std::size_t error_index = 0;

  bool lies_within(const Loop* other) const { return this == other || (outer != nullptr && outer->lies_within(other)); }
};

std::atomic<void (*)() noexcept> prepare_thread = nullptr;
thread_local const Loop* current_loop = nullptr;

/// Threads start only when a loop has use for them, so that a small job pays for none.
class Pool {
 public:
  ~Pool() { resize(1); }

  void resize(unsigned threads) {
    {
      const std::scoped_lock lock(mutex_);
      retiring_ = true;
    }
    changed_.notify_all();
    workers_.clear();
    retiring_ = false;
    most_threads_ = threads;
  }

  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    start_threads_for(loop);
    open_.push_back(&loop);
    changed_.notify_all();
    take_part(loop, lock);
    open_.remove(&loop);
    // While waiting, help only with work that this loop waits for. Any other might need what this thread holds.
    while (loop.guests > 0) {
      help_or_wait(&loop, lock);
    }
  }

 private:
  void start_threads_for(const Loop& loop) try {
    if (most_threads_ == 0) {
      most_threads_ = std::max(1U, std::thread::hardware_concurrency());
    }
    for (std::size_t busy = idle_ + 1; busy < loop.count && workers_.size() + 1 < most_threads_; ++busy) {
      workers_.emplace_back([this] { serve(); });
    }
  } catch (const std::system_error&) {
    most_threads_ = static_cast<unsigned>(workers_.size() + 1);  // the system gives no more, and these will do
  }

  void serve() {
    if (const auto prepare = prepare_thread.load()) {
      prepare();
    }
    std::unique_lock lock(mutex_);
    while (!retiring_) {
      help_or_wait(nullptr, lock);
    }
  }

  void help_or_wait(const Loop* scope, std::unique_lock<std::mutex>& lock) {
    const auto found = std::ranges::find_if(open_, [&](const Loop* loop) {
      return loop->next < loop->count && (scope == nullptr || loop->lies_within(scope));
    });
    if (found != open_.end()) {
      take_part(**found, lock);
      return;
    }
    const std::size_t available = scope == nullptr ? 1 : 0;
    idle_ += available;
    changed_.wait(lock);
    idle_ -= available;
  }

  void take_part(Loop& loop, std::unique_lock<std::mutex>& lock) {
    ++loop.guests;
    lock.unlock();
    const Loop* previous = std::exchange(current_loop, &loop);
    for (std::size_t index = 0; (index = loop.next++) < loop.count;) {
      try {
        loop.work(index);
      } catch (...) {
        const std::scoped_lock guard(mutex_);
        loop.next = loop.count;
        if (!loop.error || index < loop.error_index) {
          loop.error = std::current_exception();
          loop.error_index = index;
        }
      }
    }
    current_loop = previous;
    lock.lock();
    --loop.guests;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Loop*> open_;
  std::size_t idle_ = 0;
  unsigned most_threads_ = 0;
  bool retiring_ = false;
  std::vector<std::jthread> workers_;
};

Pool& pool() {
  static Pool instance;
  return instance;
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) {
    work(0);
  } else if (count > 1) {
    Loop loop{work, count, current_loop};
    pool().run(loop);
    if (loop.error) {
      std::rethrow_exception(loop.error);
    }
  }
}

void parallel_in_batches(std::size_t count, std::size_t batch_cost, const std::function<std::size_t(std::size_t)>& cost,
                         const std::function<void(std::size_t)>& work) {
  std::vector<std::size_t> bounds{0};
  for (std::size_t index = 0, total = 0; index < count; ++index) {
    total += cost(index);
    if (total >= batch_cost || index + 1 == count) {
      bounds.push_back(index + 1);
      total = 0;
    }
  }
  parallel_for(bounds.size() - 1, [&](std::size_t batch) {
    for (std::size_t index = bounds[batch]; index < bounds[batch + 1]; ++index) {
      work(index);
    }
  });
}

void parallel_largest_first(std::size_t count, const std::function<std::size_t(std::size_t)>& cost,
                            const std::function<void(std::size_t)>& work) {
  std::vector<std::size_t> order(count);
  std::ranges::iota(order, 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return std::pair(cost(b), a) < std::pair(cost(a), b); });
  parallel_for(count, [&](std::size_t turn) { work(order[turn]); });
}

void limit_threads(unsigned count) { pool().resize(count); }

void prepare_threads_with(void (*prepare)() noexcept) { prepare_thread = prepare; }

MemoryBudget::Lease::Lease(MemoryBudget& budget, std::uint64_t bytes) : budget_(budget), bytes_(bytes) {
  std::unique_lock lock(budget.mutex_);
  budget.freed_.wait(lock, [&] { return budget.used_ == 0 || budget.used_ + bytes <= budget.total_; });
  budget.used_ += bytes;
}

MemoryBudget::Lease::~Lease() {
  const std::scoped_lock lock(budget_.mutex_);
  budget_.used_ -= bytes_;
  budget_.freed_.notify_all();
}

}  // namespace ripkit
