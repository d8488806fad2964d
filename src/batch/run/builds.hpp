#pragma once

#include "batch/run/asset_sink.hpp"
#include "batch/run/dump_stream.hpp"
#include "batch/run/walk_context.hpp"
#include "files/opened_file.hpp"

namespace ripkit {

/// Where a file stands in the walk through an input.
struct WalkPosition {
  /// For its outputs, less their extension.
  std::string stem;
  /// The path inside the input; empty for the input itself.
  std::string member;
  std::size_t depth = 0;
  /// If not, only what `--select` names further down is taken.
  bool selected = true;
  /// Whether an archive around it has set memory aside for it.
  bool has_memory = false;
  /// Of the archives around it.
  std::set<Code> outer_warnings;
  /// Null unless the walk is for `dump`.
  DumpEntry* entry = nullptr;

  Outline outline() const { return entry != nullptr ? entry->outline() : Outline(); }
};

struct BuildTally {
  std::size_t assets = 0;
  /// Whether `--select` took anything of the document, so that its messages count.
  bool selected = false;
  /// Whether `--only` or `--node` left a whole build out.
  bool passed_over = false;
};

/// The error for when no model has any of the nodes that the options name.
std::optional<std::string> unmatched_nodes(const WalkContext& context);

/// Builds each variant and level of detail of a document that the options ask for, and hands them to `sink`. Each fails
/// on its own. A scene without a name gets `name`.
BuildTally build_all(const OpenedFile& file, std::string_view name, const WalkPosition& position, WalkContext& context,
                     AssetSink& sink, Diagnostics& diagnostics);

}  // namespace ripkit
