#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "batch/dump_stream.hpp"
#include "batch/opening.hpp"

namespace ripkit {

/// A model or pictures, as a walk finds them.
struct Found {
  /// Its scene is finished, and it has no members.
  Asset asset;
  /// The path inside the input; empty for the input itself.
  std::string member;
  /// For its outputs: their name less the extension, and the folder for when they are many pictures.
  std::string stem;
  std::string folder;
  /// What `stem` ends in for a chosen variant or level of detail.
  std::string choice;
  std::string_view format;
  Diagnostics& diagnostics;
  Outline outline;
  /// Of the containers around it.
  std::set<Code> outer_warnings;
  /// Set once an output of an earlier run has been kept for it.
  std::atomic<bool> kept = false;
};

/// Parses one input down to its last member, with each variant and level of detail that the options ask for.
/// Members are parsed and visited in parallel, and each fails on its own.
class Walker {
 public:
  using Visit = std::move_only_function<void(Found&) const>;

  /// `companion_bytes` is the size of the other files that the input is known to use.
  Walker(Shared& shared, const Companions& companions, Visit visit, std::uint64_t companion_bytes = 0)
      : shared_(shared), companions_(companions), visit_(std::move(visit)), companion_bytes_(companion_bytes) {}

  /// Gives the format that lay under any compression, or null if that is foreign.
  const Format* walk(const Source& source, const Format& format, const std::string& stem, Diagnostics& diagnostics,
                     DumpEntry* entry = nullptr);

 private:
  struct Place;
  using Parse = std::function<Asset(Context&)>;

  const Format* enter(Place place, const Format* format, const Parse& known_parse);
  void parse_each_choice(const Place& place, const Parse& parse);
  Choices parse_choice(const Place& outer, const Parse& parse, Choices asked);
  void hand_over(const Place& place, Asset asset, const std::string& suffix);
  void descend(const Place& place, const std::vector<Member>& members, const std::string& folder);
  void abandon_if_past(std::uint64_t amount, std::uint64_t limit, std::string_view what);
  void sum_up(Diagnostics& diagnostics);

  Shared& shared_;
  const Companions& companions_;
  Visit visit_;
  std::uint64_t companion_bytes_;
  std::atomic<std::size_t> members_ = 0;
  std::atomic<std::size_t> visited_ = 0;
  /// Set by a fault that ends the whole input.
  std::atomic<bool> abandoned_ = false;
  std::mutex mutex_;
  std::optional<Error> reason_;
  std::map<std::string, std::size_t> foreign_by_extension_;
};

}  // namespace ripkit
