#pragma once

#include "files/opened_file.hpp"

namespace ripkit {

/// Opens the files of one run, as its options call for.
struct FileOpener {
  const Options& options;
  FileTree& tree;

  std::unique_ptr<OpenedFile> open(const KnownFile& file, Outline outline = {}) const {
    const bool many_builds = options.variant == "all" || options.all_lods;
    return std::make_unique<OpenedFile>(file, tree, many_builds, outline);
  }
};

}  // namespace ripkit
