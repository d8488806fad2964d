#pragma once

#include <chrono>

#include "ripkit/batch.hpp"

namespace ripkit::cli {

/// Data, to standard output. Throws Error if it cannot be written.
void print(std::string_view text);
void flush_output();
/// Messages, to standard error.
void say(std::string_view text);
void wait_for_enter();

/// Tells the user how a batch goes: a line for each input, or on a terminal a bar and the lines that matter.
class Progress {
 public:
  explicit Progress(bool quiet);

  void show(const Result& result, std::size_t done, std::size_t total);
  void sum_up(const Summary& summary, const Batch& batch);

 private:
  using Clock = std::chrono::steady_clock;

  bool quiet_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_;
  /// What wipes the bar, if one is showing.
  std::string wipe_;
};

}  // namespace ripkit::cli
