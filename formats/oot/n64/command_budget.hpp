#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

namespace ripkit::n64 {

/// Ends the loops in display lists, for runs that go side by side and start in the order of their numbers.
///
/// Each run has an allowance of its own, so that a loop in one leaves enough for the next. One that needs more waits
/// for those before it, and inherits what they have left. How far a run gets therefore never depends on timing.
/// A very long run waits too, so that only one at a time can fill memory with triangles.
class CommandBudget {
 public:
  /// The first run inherits `common`.
  CommandBudget(std::uint64_t common, std::size_t runs) : common_(common), ended_(runs) {}

  /// Each run must have one, even if it takes nothing.
  class Allowance {
   public:
    Allowance(CommandBudget& budget, std::size_t run, std::uint64_t own)
        : budget_(budget), run_(run), own_(own), most_(own), wait_at_(std::min(own, very_long)) {}
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;
    ~Allowance() { budget_.end(run_, {own_, taken_}); }

    /// False if no command is left.
    bool take() {
      if (taken_ == wait_at_) {
        most_ = own_ + budget_.inheritance_of(run_);
      }
      if (taken_ == most_) {
        return false;
      }
      ++taken_;
      return true;
    }

    std::uint64_t taken() const { return taken_; }

   private:
    CommandBudget& budget_;
    std::size_t run_;
    std::uint64_t own_;
    std::uint64_t most_;
    std::uint64_t wait_at_;
    std::uint64_t taken_ = 0;
  };

 private:
  static constexpr std::uint64_t very_long = 50'000;

  struct Account {
    std::uint64_t own;
    std::uint64_t taken;
  };

  void end(std::size_t run, Account account);
  std::uint64_t inheritance_of(std::size_t run);

  std::uint64_t common_;
  std::vector<std::optional<Account>> ended_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace ripkit::n64
