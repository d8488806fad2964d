#pragma once

#include "files/archive_folder.hpp"
#include "files/tree_companions.hpp"

namespace ripkit {

/// A file whose format is known, and that has not been read yet.
struct KnownFile : TreeFile {
  /// Null if it is foreign.
  const Format* format = nullptr;
  /// Set for a member that its archive knows how to read. `format` is then that of the archive.
  std::optional<std::variant<Member::ReadDocument, Member::ReadArchive>> own_reader;
  /// What `--format` says lies under any compression.
  const Format* forced = nullptr;

  /// Whether opening it can show parts, and is cheap enough to do before the work starts.
  bool may_have_parts() const;
};

/// A file that has been unpacked and read and, if it is a document, linked. It has a document, an archive, or neither
/// if it is foreign or has failed.
struct OpenedFile {
  /// Throws nothing but std::bad_alloc: a fault is an error in `diagnostics`. With `many_builds`, each companion stays
  /// in memory once it is read.
  OpenedFile(const KnownFile& file, FileTree& tree, bool many_builds, Outline outline = {});

  /// Both are of what lay under any compression.
  Source source;
  const Format* format;
  /// Of reading and linking.
  Diagnostics diagnostics;
  TreeCompanions companions;
  std::unique_ptr<const Document> document;
  std::shared_ptr<const Archive> archive;
  /// Set with `archive`.
  std::shared_ptr<const Mount> mount;
  /// The folders that links to it, or to an archive around it, lead to. Its members search them too.
  std::vector<FolderPtr> linked_homes;
};

/// A member of `archive` in its place in the tree, given what Member::open() gave and the format of that.
KnownFile placed_member(const OpenedFile& archive, const Member& member, Source source, const Format* format);
/// The same for one that has yet to be opened. Throws if it cannot be.
KnownFile open_member(const OpenedFile& archive, const Member& member);

/// Whether a file of this format can use other convertible files.
bool can_have_parts(const Format* format);

/// What `--format` names, or null if it is empty. Throws if there is no such format.
const Format* forced_format(std::string_view name);
/// Like detect(), but heeds `forced`.
const Format* identify(const Source& source, const Format* forced, bool named);

}  // namespace ripkit
