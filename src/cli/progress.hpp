#pragma once

#include <chrono>

#include "cli/listing.hpp"
#include "cli/request.hpp"

namespace ripkit::cli {

/// Tells the user how a batch goes. A failure shows at once. The rest waits for the end, when it is known whether there
/// are few enough inputs to list each.
class Progress {
 public:
  explicit Progress(const Request& request) : request_(request) {}

  void show(const Result& result, std::size_t done, std::size_t total);
  void sum_up(const Summary& summary);

 private:
  using Clock = std::chrono::steady_clock;

  void show_failure(const Result& result, bool is_alone);
  void list_results(const Summary& summary);
  void repeat_failures(const Summary& summary);
  std::string counts_of(const Summary& summary) const;
  std::string files_of(const Summary& summary) const;

  const Request& request_;
  Screen screen_;
  Listing listing_{screen_};
  Clock::time_point start_ = Clock::now();
  /// The row at which the failures would end, had they all been written together with the first.
  std::optional<std::size_t> end_of_failures_;
};

}  // namespace ripkit::cli
