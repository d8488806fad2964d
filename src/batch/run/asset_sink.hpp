#pragma once

#include "files/opened_file.hpp"

namespace ripkit {

/// A model or pictures, and where they come from.
struct BuiltAsset {
  /// Its scene is finished.
  Asset asset;
  /// The path inside the input; empty for the input itself.
  std::string member;
  /// For its outputs: their name less the extension, and the folder for when they are many pictures.
  std::string stem;
  std::string folder;
  /// What `stem` ends in for a chosen variant or level of detail.
  std::string suffix;
  std::string_view format;
  /// Its own messages, so that one variant does not fail for another's.
  Diagnostics& diagnostics;
  Outline outline;
  /// Of the archives around it.
  std::set<Code> outer_warnings;
  /// When the newest of its companions was last changed.
  FileTime companions_modified = 0;
  /// What built it. Null once the walk is over.
  const Document* document = nullptr;
};

/// What a command does with each asset. Several threads may call it at once.
class AssetSink {
 public:
  virtual ~AssetSink() = default;
  virtual void take(BuiltAsset& built) = 0;

  /// Whether to open the file whose outputs are named after `stem`.
  virtual bool wants(const std::string& /*stem*/) const { return true; }
  /// Sees each file that is opened, before its assets. `stored` is the same file with any compression still on.
  virtual void see(const OpenedFile& /*file*/, const Source& /*stored*/, const std::string& /*stem*/,
                   Diagnostics& /*diagnostics*/) {}
};

}  // namespace ripkit
