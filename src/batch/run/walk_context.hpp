#pragma once

#include "base/fail.hpp"
#include "batch/plan/file_opener.hpp"
#include "batch/run/member_filter.hpp"

namespace ripkit {

/// What the walks through all inputs of a run share.
struct WalkContext {
  const Options& options;
  FileTree& tree;
  /// Whether members that other members use are left out.
  bool sets_parts_aside = true;
  const std::atomic<bool>* stop = nullptr;
  /// Also those that come only on request, or that a subject stands for.
  bool takes_every_member = false;

  FileOpener opener{options, tree};
  BuildOptions build_options{options};
  MemberFilter filter{options.select};
  /// Whether any input had the variant, the pose, or a node that the options name.
  std::atomic<bool> variant_found = false;
  std::atomic<bool> pose_found = false;
  std::atomic<bool> node_found = false;

  bool is_stopped() const { return stop != nullptr && *stop; }

  void throw_if_stopped() const {
    if (is_stopped()) {
      fail(Code::interrupted, "interrupted");
    }
  }
};

}  // namespace ripkit
