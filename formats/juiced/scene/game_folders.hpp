// In the game, the archive `X.dat` stands for the folder `X`. Here `X_dat`, which `extract` writes, does too.
#pragma once

#include "base/companion.hpp"

namespace ripkit::juiced {

/// Companions::folder_name, without the suffix that `extract` adds.
std::string game_folder_name(const Companions& companions, std::string_view folder);

/// All that stands for each of `folders`, with its archives first.
SearchPath game_search_path(const Companions& companions, const SearchPath& folders);

/// Looks along that path. If the file is not found, the message names only `folders`.
Link link_game_file(const Companions& companions, std::string_view name, const SearchPath& folders);

inline void add_if_found(const std::optional<Source>& file, std::vector<Source>& files) {
  if (file) {
    files.push_back(*file);
  }
}

/// Reads the files in parallel, so that the calls to get() that follow find them ready.
template <typename Records>
void read_ahead(const std::vector<const Linked<Records>*>& files) {
  constexpr std::size_t bytes_worth_a_thread = 64 * 1024;
  parallel_in_batches(
      files.size(), bytes_worth_a_thread,
      [&](std::size_t i) { return files[i]->file() ? files[i]->file()->size() : 0; },
      [&](std::size_t i) { files[i]->peek(); });
}

}  // namespace ripkit::juiced
