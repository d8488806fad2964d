#pragma once

#include "ripkit/document.hpp"

namespace ripkit {

class Archive;

/// A file inside an archive.
struct Member {
  using ReadDocument = std::function<std::unique_ptr<Document>(const ReadContext&)>;
  using ReadArchive = std::function<std::unique_ptr<Archive>(const ReadContext&)>;

  /// Untrusted; either slash separates folders.
  std::string name;
  /// Its bytes. Runs on any thread, perhaps more than once, and must own all that it uses. The same member always has
  /// the same Source::path(). A member that throws fails alone.
  std::function<Source()> open;
  /// One of the two is set where the archive knows what the member is; otherwise its content decides.
  ReadDocument read;
  ReadArchive read_archive;
  /// It is converted only if `--select` names it.
  bool on_request = false;

  bool has_own_reader() const { return read || read_archive; }
};

/// One model that stands for a whole archive, and takes the archive's name.
struct Subject {
  Member member;
  /// Members that are converted on their own all the same.
  std::vector<Member> others;
};

/// New bytes for some members, by their position in Archive::members(), in the form that Member::open gives.
using Replacements = std::map<std::size_t, Source>;

/// A file whose directory has been read. In the file tree it is a folder, so its members find one another.
/// Several threads may call it. The contexts give the neighbours of the archive itself.
class Archive {
 public:
  virtual ~Archive() = default;

  /// As they are stored: what the tree shows, and what `extract` writes.
  virtual std::vector<Member> members(const LinkContext& context) const = 0;
  /// What is converted, unless there is a subject.
  virtual std::vector<Member> inputs(const LinkContext& context) const { return members(context); }
  /// Not asked for if the user selects members.
  virtual std::optional<Subject> subject(const LinkContext& /*context*/) const { return std::nullopt; }

  /// The archive with other bytes in some members, read on demand. It adds to `replaced` any member that it has to
  /// change itself. Nothing if the format is not written. Throws for a layout that is not.
  virtual std::optional<Source> rewritten(Replacements& /*replaced*/) const { return std::nullopt; }
};

/// An archive that is nothing but its members.
class PlainArchive final : public Archive {
 public:
  using Rewrite = std::function<Source(Replacements&)>;

  explicit PlainArchive(std::vector<Member> members, Rewrite rewrite = {})
      : members_(std::move(members)), rewrite_(std::move(rewrite)) {}

  std::vector<Member> members(const LinkContext& /*context*/) const override { return members_; }

  std::optional<Source> rewritten(Replacements& replaced) const override {
    return rewrite_ ? std::optional(rewrite_(replaced)) : std::nullopt;
  }

 private:
  std::vector<Member> members_;
  Rewrite rewrite_;
};

/// An archive that stores hashes in place of names. Listing it is guesswork, so the tree only asks it for paths.
class HashedArchive : public Archive {
 public:
  /// `path` is in lower case, with forward slashes.
  virtual std::optional<Source> find(std::string_view path) const = 0;
};

}  // namespace ripkit
