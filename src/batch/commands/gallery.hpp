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
  struct InputTiles {
    /// By output name, so that their order does not depend on the threads.
    std::map<std::string, std::vector<Tile>> by_stem;
    /// Of the variants and levels of detail that they show, which are not those of the input's plain card.
    std::set<std::string> suffixes;
  };

  Page page_of(const Run& run);

  std::mutex mutex_;
  std::map<Index, InputTiles> inputs_;
  /// Of the model that `--merge` makes, which belongs to no one input.
  std::vector<Tile> merged_tiles_;
};

}  // namespace ripkit
