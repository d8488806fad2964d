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
  /// For the report and the depfile: the real paths of companions that it has read.
  void note_reads(const std::set<std::string>& paths) { companions_.insert_range(paths); }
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

 private:
  Status judge(Status idle) const;
  void explain_status();
  std::vector<std::string> list_reads() const;

  std::set<std::string> companions_;
  /// It holds only what the options leave out.
  bool is_passed_over_ = false;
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

  /// In parallel. `work` makes the job for each and sees that it is finished.
  void for_each_due_input(const std::function<void(Index)>& work);
  /// Afterwards, when it is known which of the foreign files have gone into a model.
  void finish_other_inputs();

  /// Once all jobs are finished: a result for something else that the run has read.
  void add_result(std::string path, const Diagnostics& diagnostics);

  /// Runs a step that belongs to no input. If it throws, the run has failed.
  void run_step(const std::function<void()>& step);
  /// Whether the run is going to fail for another reason than the messages of the input in progress.
  bool is_doomed() const;
  /// Judges the run as a whole, and writes the depfile and the report. `nothing_found` is the error for when no input
  /// was of use.
  Summary conclude(std::string_view nothing_found, bool can_resume = true);

  const Batch& batch;
  FileTree files;
  WalkContext context;
  Plan plan;
  OutputTree outputs;

 private:
  friend Job;

  void record(const Result& result, const Diagnostics& diagnostics);
  /// The error for a `--variant`, `--pose`, `--node` or `--select` that nothing has matched, if any.
  std::optional<std::string> unmatched_option() const;
  /// Whether this is an input, or any other file that the run has read or is going to.
  bool reads(FileId file);
  void link_remaining_inputs();
  void write_depfile();
  void write_report();
  void write_named(const std::string& path, std::string text);

  Summary summary_;
  std::mutex mutex_;
  std::size_t finished_ = 0;
  std::set<std::string> applied_options_;
  /// See Walker::files_used().
  std::set<std::string> files_used_;
  /// Set by finish_other_inputs(), so that no status depends on the order of the work.
  bool knows_files_used_ = false;
  /// For each input, whether its walk is over.
  std::vector<std::atomic<bool>> walked_;
  std::once_flag all_linked_;
};

}  // namespace ripkit
