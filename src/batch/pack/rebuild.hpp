#pragma once

#include "batch/pack/changes.hpp"
#include "batch/pack/spool.hpp"
#include "files/file_tree.hpp"

namespace ripkit {

/// The real path of the file on the disk that is, or holds, the source at `path`.
std::string disk_file_of(std::string_view path);

/// Puts patches into files, and packs each archive and layer of compression around them again.
class Rebuilder {
 public:
  /// Throws if two of `patches` disagree.
  Rebuilder(std::vector<Patch> patches, Spool& spool);

  /// Nothing if it stays as it is. Throws if a layer cannot be written, or does not read back.
  std::optional<Source> rebuild(const Source& file, const Format* format, Diagnostics& diagnostics) const;

 private:
  const Patch* first_inside(const std::string& path) const;
  std::optional<Source> rebuild_layer(const Source& file, const Format& format, Diagnostics& diagnostics) const;
  std::optional<Source> rebuild_archive(const Source& file, const Format& format, Diagnostics& diagnostics) const;

  /// By file, then in the order of their offsets.
  std::map<std::string, std::vector<Patch>> patches_;
  Spool& spool_;
};

}  // namespace ripkit
