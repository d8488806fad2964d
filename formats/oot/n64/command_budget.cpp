#include "oot/n64/command_budget.hpp"

namespace ripkit::n64 {

void CommandBudget::end(std::size_t run, Account account) {
  const std::scoped_lock lock(mutex_);
  ended_[run] = account;
  changed_.notify_all();
}

std::uint64_t CommandBudget::inheritance_of(std::size_t run) {
  std::unique_lock lock(mutex_);
  std::uint64_t left = common_;
  for (std::size_t earlier = 0; earlier < run; ++earlier) {
    changed_.wait(lock, [&] { return ended_[earlier].has_value(); });
    left = left + ended_[earlier]->own - ended_[earlier]->taken;
  }
  return left;
}

}  // namespace ripkit::n64
