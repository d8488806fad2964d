#pragma once

#include <atomic>
#include <map>
#include <mutex>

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

 private:
  struct Visited {
    const Format* format;
    /// Whether `--select` took it or anything inside.
    bool selected;
  };

  Visited visit(const KnownFile& file, PartRole role, WalkPosition position, Diagnostics& diagnostics);
  bool visit_archive(const OpenedFile& file, WalkPosition position, Diagnostics& diagnostics);
  void build_subject(const OpenedFile& archive, const Member& member, const WalkPosition& position,
                     Diagnostics& diagnostics);
  bool visit_members(const OpenedFile& archive, const std::vector<Member>& members, const WalkPosition& position,
                     Diagnostics& diagnostics);
  void abandon_if_past(std::uint64_t amount, std::uint64_t limit, std::string_view what);
  void sum_up(Diagnostics& diagnostics);

  WalkContext& context_;
  AssetSink& sink_;
  std::atomic<std::size_t> members_ = 0;
  std::atomic<std::size_t> assets_ = 0;
  /// Set by a fault that ends the whole input.
  std::atomic<bool> abandoned_ = false;
  std::mutex mutex_;
  std::optional<Error> reason_;
  std::map<std::string, std::size_t> foreign_by_extension_;
};

}  // namespace ripkit
