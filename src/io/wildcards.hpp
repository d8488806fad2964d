#pragma once

#include "io/folders.hpp"

namespace ripkit {

/// The paths that `*` and `?` in any part of `path` stand for, since the shells of Windows leave that to the program.
/// A path that exists as it is, or that matches nothing, stands for itself.
std::vector<std::string> expand_wildcards(const std::string& path, FolderCache& cache);

}  // namespace ripkit
