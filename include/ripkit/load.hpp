#pragma once

#include <filesystem>

#include "ripkit/format.hpp"

namespace ripkit {

/// A model or pictures, from an input or from one of its members.
struct Loaded {
  /// The path inside the input; empty for the input itself.
  std::string member;
  /// What `convert` would call its output, less the extension. The assets come sorted by it.
  std::string stem;
  /// Its scene is validated.
  Asset asset;
};

/// Parses a file and all that it holds. Whatever goes wrong, from a missing file to one damaged member,
/// is an error in `diagnostics`.
std::vector<Loaded> load(const std::filesystem::path& file, const Options& options, Diagnostics& diagnostics);

/// The same for bytes from anywhere.
std::vector<Loaded> load(const Source& source, const Companions& companions, const Options& options,
                         Diagnostics& diagnostics);

/// A regular file as a Source. Throws Error.
Source open_file(const std::filesystem::path& file);

}  // namespace ripkit
