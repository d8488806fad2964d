#pragma once

#include "batch/plan.hpp"
#include "batch/walk.hpp"
#include "io/delivery.hpp"

namespace ripkit {

/// The work on one input that is neither foreign nor a part.
struct Task {
  const Input& input;
  /// Its position among the plan's inputs.
  Index index;
  const Companions& companions;
  Diagnostics& diagnostics;
  /// A job that finds the input to be of no use to it clears `result.format`.
  Result& result;
};

/// Parses the task's input, and shows `visit` each asset in it.
void walk(Task& task, Shared& shared, Walker::Visit visit, Outline outline = {});

Status status_from(const std::vector<Message>& messages, const Batch& batch);

/// What all commands do: work through the inputs in parallel, and sum up.
class Run {
 public:
  using Job = std::function<void(Task&)>;
  using Done = std::function<void(Index, const Result&)>;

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

  /// Judges the run as a whole, and writes the report. `nothing_found` is the error for when no input was of use.
  Summary conclude(std::string_view nothing_found);

 private:
  void work_through(const std::vector<Index>& order, const Job& job, const Done& done = {});
  void work_on(Index index, const Job& job);
  std::string what_is_lacking(std::string_view nothing_found) const;

  const Batch& batch_;
  Plan plan_;
  Shared shared_;
  OutputTree tree_;
  Summary summary_;
};

}  // namespace ripkit
