#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "batch/plan/parts.hpp"
#include "batch/run/builds.hpp"

namespace ripkit {

/// Opens one input down to its last member, and hands each asset to a sink. Members are worked on in parallel, and each
/// fails on its own.
class Walker {
 public:
  Walker(WalkContext& context, AssetSink& sink) : context_(context), sink_(sink) {}

  /// Gives the format that lay under any compression, or null if that is foreign.
  const Format* walk(const KnownFile& input, PartRole role, const std::string& stem, Diagnostics& diagnostics,
                     DumpEntry* entry = nullptr);
  /// Builds nothing, so all that comes of it is that the file tree learns which files the input reads. It never waits
  /// for memory, because its caller may be holding some.
  void link(const KnownFile& input);

  // Once the walk is over.

  /// The real paths of the companions on the disk.
  const std::set<std::string>& files_read() const { return files_read_; }
  /// The paths of the companions, on the disk or not, of the files that have given an asset.
  const std::set<std::string>& files_used() const { return files_used_; }
  /// Whether the input holds only what `--only` or `--node` leaves out.
  bool is_passed_over() const { return assets_ == 0 && passed_over_; }

 private:
  struct Visited {
    const Format* format;
    /// Whether `--select` took it or anything inside.
    bool selected;
  };

  Visited visit(const KnownFile& file, PartRole role, WalkPosition position, Diagnostics& diagnostics);
  /// Gives whether `--select` took anything of it.
  bool build(const OpenedFile& file, std::string_view name, const WalkPosition& position, Diagnostics& diagnostics);
  void note_companions(const OpenedFile& file, bool are_used);
  bool visit_archive(const OpenedFile& file, WalkPosition position, Diagnostics& diagnostics);
  void build_subject(const OpenedFile& archive, const Member& member, WalkPosition position, Diagnostics& diagnostics);
  bool visit_members(const OpenedFile& archive, const std::vector<Member>& members, const WalkPosition& position,
                     Diagnostics& diagnostics);
  void abandon_if_past(std::uint64_t amount, std::uint64_t limit, std::string_view what);
  void sum_up(Diagnostics& diagnostics);

  WalkContext& context_;
  AssetSink& sink_;
  bool links_only_ = false;
  std::atomic<bool> passed_over_ = false;
  std::atomic<std::size_t> members_ = 0;
  std::atomic<std::size_t> assets_ = 0;
  /// Set by a fault that ends the whole input.
  std::atomic<bool> abandoned_ = false;
  std::mutex mutex_;
  std::optional<Error> reason_;
  std::set<std::string> files_read_;
  std::set<std::string> files_used_;
  /// The path and the extension of each.
  std::vector<std::pair<std::string, std::string>> foreign_members_;
};

}  // namespace ripkit
