#pragma once

#include <atomic>
#include <map>

#include "ripkit/export.hpp"
#include "ripkit/format.hpp"
#include "ripkit/render.hpp"

namespace ripkit {

enum class Status { ok, warning, failed, skipped, part, kept, unchanged };

std::string_view name_of(Status status);

/// What became of one input.
struct Result {
  std::string path;
  const Format* format = nullptr;
  Status status = Status::ok;
  std::vector<std::string> outputs;
  std::vector<Message> messages;
  /// The files on the disk that its outputs rest on, sorted: itself, its companions, and those that options name.
  std::vector<std::string> reads;
};

/// Many inputs, and where their outputs go. Paths are UTF-8.
struct Batch {
  /// Files and folders; "-" is standard input.
  std::vector<std::string> inputs;
  /// A folder, or a file if there is one asset; "-" is standard output.
  std::string output = "out";
  /// The folder whose tree `output` mirrors. Empty: the deepest that holds all inputs.
  std::string root;
  Options options;
  std::optional<Target> target;
  Compression compression = Compression::fast;
  /// Has convert() make previews and their page too.
  bool preview = false;
  View view;
  /// A JSON report to write at the end.
  std::string report;

  /// Also convert files that other inputs use.
  bool parts = false;
  /// Discard a different file in the way, instead of moving it aside.
  bool force = false;
  bool skip_existing = false;
  bool dry_run = false;
  /// Warnings fail, except those with one of the `allowed` codes.
  bool strict = false;
  std::vector<std::string> allowed;
  /// It is no failure if no input is convertible or fits the options, as may happen to one shard of many.
  bool allow_empty = false;

  /// Called as each input is done, from one thread at a time.
  std::function<void(const Result&, std::size_t done, std::size_t total)> on_result;
  /// Once set, the run ends at the next whole output.
  const std::atomic<bool>* stop = nullptr;
  /// Other files that the request came from, such as lists of inputs. Like inputs, they are never replaced.
  std::vector<std::string> also_read;

  /// Has convert() write all models as one.
  bool merge = false;
  /// A Make rule to write at the end, which lists every file read. Outputs that were there already get a new time.
  std::string depfile;
  /// Whether the page of previews has large views of each model.
  bool large_views = true;
};

struct Summary {
  /// In the order of the inputs.
  std::vector<Result> results;
  /// Faults of the run as a whole, such as a variant that no input has.
  std::vector<std::string> errors;
  std::size_t files_written = 0;
  /// Found identical, or kept by Batch::skip_existing.
  std::size_t files_kept = 0;
  std::size_t files_moved_aside = 0;
  std::string moved_to;
  /// Remarks on the run as a whole, such as an option that had no effect.
  std::vector<std::string> notes;

  std::size_t count(Status status) const;
  /// Keys have their dot, and are empty for files without one.
  std::map<std::string, std::size_t> skipped_by_extension() const;
  bool succeeded() const;
};

/// As JSON, which is what Batch::report writes.
std::string report_of(const Summary& summary);

/// How many threads the process may use for ripkit's work; 0 is one for each core.
void set_thread_count(unsigned count);
/// Each thread that ripkit starts from now on calls `prepare` before any work.
void on_thread_start(void (*prepare)() noexcept);

// These throw Error with Code::usage if the batch itself makes no sense.

Summary convert(const Batch& batch);
/// Writes a picture of each asset, and an index.html that shows them.
Summary preview(const Batch& batch);
/// Writes the members of containers as stored, unpacked.
Summary extract(const Batch& batch);

/// Writes those inputs, with their edits, that differ from what convert() or extract() would put in the folder
/// `edited`.
Summary pack(const Batch& batch, const std::string& edited);

struct DumpStyle {
  bool json = false;
  bool verbose = false;
};

/// Describes the inputs, in order, through `print`.
Summary dump(const Batch& batch, DumpStyle style, const std::function<void(std::string_view)>& print);

/// The lines of a list of paths; "-" is standard input.
std::vector<std::string> read_path_list(const std::string& list);

}  // namespace ripkit
