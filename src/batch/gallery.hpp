#pragma once

#include "batch/run.hpp"
#include "batch/walk.hpp"
#include "render/page.hpp"

namespace ripkit {

/// A PNG.
Blob picture_of(Found& found, const Batch& batch);

/// The previews of a run, and the page that shows them. Thread-safe.
class Gallery {
 public:
  explicit Gallery(const Batch& batch) : batch_(batch) {}

  /// Draws the asset, and then lets `convert` have it. That gives the name of its output, if it makes one.
  void add(const Task& task, Found& found, Delivery& delivery, const std::function<std::string()>& convert = {});

  /// Once all inputs are done.
  void write_page(Run& run);

 private:
  void list(Index input, const Result& result, std::vector<Card>& cards);

  const Batch& batch_;
  std::mutex mutex_;
  /// By input, then by output name, so that their order does not depend on the threads.
  std::map<std::pair<Index, std::string>, Card> cards_;
};

}  // namespace ripkit
