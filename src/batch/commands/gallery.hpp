#pragma once

#include "batch/run/run.hpp"
#include "render/page.hpp"

namespace ripkit {

/// The page that shows the previews in an output folder. Thread-safe.
class Gallery {
 public:
  void add(const Job& job, const BuiltAsset& built, std::vector<Tile> tiles);
  /// Once all inputs are done. The cards that other runs have put there stay, unless they are of the same inputs.
  void write_page(Run& run);

 private:
  Page page_of(const Run& run);

  std::mutex mutex_;
  /// By input, then by output name, so that their order does not depend on the threads.
  std::map<Index, std::map<std::string, std::vector<Tile>>> tiles_;
  /// Of the model that `--merge` makes, which belongs to no one input.
  std::vector<Tile> merged_tiles_;
};

}  // namespace ripkit
