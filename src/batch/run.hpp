#pragma once

#include "batch/plan.hpp"
#include "batch/resume.hpp"
#include "batch/walk.hpp"
#include "io/delivery.hpp"

namespace ripkit {

/// The work on one input that is neither foreign nor a part.
struct Task {
  const Input& input;
  /// Its position among the plan's inputs.
  Index index;
  const DiskCompanions& companions;
  Diagnostics& diagnostics;
  /// A job that finds the input to be of no use to it clears `result.format`.
  Result& result;

  /// What may be kept, going by the files that the input has read so far.
  Resume resume(const Batch& batch, const Delivery& delivery) const;
};

/// Parses the task's input, and shows `visit` each asset in it.
void walk(Task& task, Shared& shared, Walker::Visit visit, DumpEntry* entry = nullptr);

Status status_from(const std::vector<Message>& messages, const Batch& batch);
/// Whether the messages of an asset, or the warnings of the containers around it, are a failure.
bool has_failed(const Found& found, const Batch& batch);

/// What all commands do: work through the inputs in parallel, and sum up.
class Run {
 public:
  using Job = std::function<void(Task&)>;
  using Done = std::function<void(Index, const Result&)>;

  /// Throws for wrong usage. If the report cannot be written, the run fails without doing any work.
  Run(const Batch& batch, Plan::Parts parts, std::string output_folder);

  const Plan& plan() const { return plan_; }
  Shared& shared() { return shared_; }
  OutputTree& tree() { return tree_; }

  /// `done` is called for every input, from one thread at a time.
  void for_each_input(const Job& job, const Done& done);
  void for_each_delivery(const std::function<void(Task&, Delivery&)>& job);

  const std::vector<Result>& results() const { return summary_.results; }
  /// Runs a step that belongs to no input. If it throws, the run has failed.
  void finally(const std::function<void()>& step);

  /// Whether the run is going to fail for another reason than the messages of the input in progress.
  bool is_doomed() const;

  /// Judges the run as a whole, and writes the report. `nothing_found` is the error for when no input was of use.
  Summary conclude(std::string_view nothing_found);

 private:
  void work_through(const std::vector<Index>& order, const Job& job, const Done& done = {});
  void work_on(Index index, const Job& job);
  std::string what_is_lacking() const;

  const Batch& batch_;
  Plan plan_;
  Shared shared_;
  OutputTree tree_;
  Summary summary_;
  std::mutex mutex_;
  std::set<std::string> applied_options_;
};

}  // namespace ripkit
