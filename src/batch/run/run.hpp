#pragma once

#include "batch/plan/plan.hpp"
#include "batch/run/resume.hpp"
#include "batch/run/walker.hpp"
#include "io/delivery.hpp"

namespace ripkit {

class Run;

/// The work on one input. A command makes it, does its work if it is due, and finishes it.
class Job {
 public:
  Job(Run& parent, Index position);

  /// False for an input that is foreign, unreadable or a part.
  bool is_due() const;
  /// Hands each asset of the input to `sink`. Faults become messages.
  void walk(AssetSink& sink, DumpEntry* entry = nullptr);
  /// What may be kept of an earlier run, for an asset whose companions were last changed then.
  Resume resume(FileTime companions_modified) const;
  /// Brings the outputs into place, and tells the batch's listener.
  /// `idle` is its status if it has neither outputs nor warnings.
  const Result& finish(Status idle = Status::ok);

  Run& run;
  const Index index;
  const Input& input;
  /// A command that finds the input to be of no use to it clears `result.format`.
  Result& result;
  Diagnostics diagnostics;
  Delivery delivery;
};

/// What the jobs of one command share: the plan, the file tree, the output folder and the results.
class Run {
 public:
  /// `as_asked` sets them aside unless the batch says otherwise.
  enum class Parts { as_asked, included };

  /// Throws for wrong usage.
  Run(const Batch& request, Parts parts, std::string output_folder);

  /// The number of jobs. There are none if the report could not be written, because the run has failed already.
  std::size_t size() const { return summary_.results.size(); }
  const std::vector<Result>& results() const { return summary_.results; }

  /// Once all jobs are finished: a result for something else that the run has read.
  void add_result(std::string path, const Diagnostics& diagnostics);

  /// Runs a step that belongs to no input. If it throws, the run has failed.
  void run_step(const std::function<void()>& step);
  /// Whether the run is going to fail for another reason than the messages of the input in progress.
  bool is_doomed() const;
  /// Judges the run as a whole, and writes the report. `nothing_found` is the error for when no input was of use.
  Summary conclude(std::string_view nothing_found);

  const Batch& batch;
  FileTree files;
  WalkContext context;
  Plan plan;
  OutputTree outputs;

 private:
  friend Job;

  void record(const Result& result, const Diagnostics& diagnostics);
  /// The error for a `--variant`, `--pose` or `--select` that nothing has matched, if any.
  std::optional<std::string> unmatched_option() const;
  void write_report();

  Summary summary_;
  std::mutex mutex_;
  std::size_t finished_ = 0;
  std::set<std::string> applied_options_;
};

}  // namespace ripkit
