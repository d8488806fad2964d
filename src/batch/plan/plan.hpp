#pragma once

#include "batch/plan/input.hpp"
#include "batch/plan/parts.hpp"

namespace ripkit {

/// The inputs of a run, in order: found, identified, and named. It is settled before any work starts, so that
/// it does not depend on the order of that work.
class Plan final : private PartCandidates {
 public:
  /// Throws for wrong usage.
  Plan(const Batch& batch, const FileOpener& opener, bool set_parts_aside, std::string_view output_folder);

  const std::vector<Input>& inputs() const { return inputs_; }
  KnownFile file_of(Index input) const override { return file_in(tree_, input); }
  KnownFile file_in(FileTree& tree, Index input) const;
  /// The folder that OUT mirrors. There must be an input.
  const InputFolder& root() const { return folders_.front(); }
  /// The job for that input may take what has been opened.
  PartRole& role_of(Index input) { return roles_[input]; }
  /// Whether it is neither foreign nor a part.
  bool is_due(Index input) const { return inputs_[input].format != nullptr && !roles_[input].owner; }

  /// Positions in inputs(), in order, but the few heaviest first: one that started last would finish alone.
  std::vector<Index> heavy_first() const;
  /// The real paths of the files that every input rests on, because options name them.
  const std::vector<std::string>& option_files() const { return option_files_; }
  /// When the newest file that an option names, such as a palette, was last changed.
  FileTime options_modified() const { return options_modified_; }

 private:
  std::size_t size() const override { return inputs_.size(); }
  const Format* format_of(Index input) const override { return inputs_[input].format; }
  std::optional<Index> position_of(const Source& part) const override;

  void identify_inputs();
  void identify_input(Input& input);
  void add_other_files_read(const Batch& batch);

  FileTree& tree_;
  const Format* forced_;
  std::optional<Source> piped_;
  std::vector<std::string> option_files_;
  FileTime options_modified_ = 0;
  std::deque<InputFolder> folders_;
  std::vector<Input> inputs_;
  /// Positions in `inputs_`, sorted by real folder and name.
  std::vector<Index> by_path_;
  std::vector<PartRole> roles_;
};

}  // namespace ripkit
