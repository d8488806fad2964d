#pragma once

#include "batch/plan/file_opener.hpp"

namespace ripkit {

/// What the search for parts has found out about one file.
struct PartRole {
  /// The file that uses this one as a part.
  std::optional<Index> owner;
  /// The size of the files that this one uses.
  std::uint64_t part_bytes = 0;
  /// Kept, as far as memory allows, so that it need not be opened again.
  std::unique_ptr<OpenedFile> opened;
};

/// The files of a run, or the members of an archive, among which some may be parts of others.
class PartCandidates {
 public:
  virtual ~PartCandidates() = default;

  virtual std::size_t size() const = 0;
  /// Null for one that is foreign, or is no candidate after all.
  virtual const Format* format_of(Index file) const = 0;
  virtual KnownFile file_of(Index file) const = 0;
  /// Nothing unless it is one of the convertible candidates.
  virtual std::optional<Index> position_of(const Source& part) const = 0;
};

/// One role for each candidate. It does not depend on the order of the work.
std::vector<PartRole> find_parts(const PartCandidates& candidates, const FileOpener& opener);

}  // namespace ripkit
