#include "batch/run/run.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/run/depfile.hpp"
#include "batch/run/idle_options.hpp"
#include "batch/run/named_output.hpp"
#include "batch/run/verdict.hpp"

namespace ripkit {
namespace {

class NoSink final : public AssetSink {
 public:
  void take(BuiltAsset& /*built*/) override {}
};

}  // namespace

Run::Run(const Batch& request, Parts parts, std::string output_folder)
    : batch(request),
      files(batch.options.search),
      context{batch.options, files, parts == Parts::as_asked && !batch.parts, batch.stop},
      plan(batch, context.opener, context.sets_parts_aside, output_folder),
      outputs(std::move(output_folder), {batch.force, batch.dry_run, [this](FileId file) { return reads(file); }}),
      walked_(plan.inputs().size()) {
  // Both are checked again before they are written, when all companions are known.
  if (!batch.report.empty()) {
    run_step([&] { require_replaceable_report(typed_path(batch.report), files.files_read()); });
  }
  if (!batch.depfile.empty()) {
    run_step([&] { require_replaceable_depfile(typed_path(batch.depfile), files.files_read()); });
  }
  summary_.results.resize(summary_.errors.empty() ? plan.inputs().size() : 0);
}

void Run::for_each_due_input(const std::function<void(Index)>& work) {
  const std::vector<Index> order = plan.heavy_first();
  parallel_for(size(), [&](Index turn) {
    if (plan.is_due(order[turn])) {
      work(order[turn]);
    }
  });
}

void Run::finish_other_inputs() {
  knows_files_used_ = true;
  for (Index i = 0; i < size(); ++i) {
    if (!plan.is_due(i)) {
      Job(*this, i).finish();
    }
  }
}

bool Run::reads(FileId file) {
  if (files.files_read().contains(file)) {
    return true;
  }
  std::call_once(all_linked_, [&] { link_remaining_inputs(); });
  // An interrupt cuts the linking short.
  context.throw_if_stopped();
  return files.files_read().contains(file);
}

/// An input that has not had its turn yet may need a file that is in the way of an output, and so may any member of it.
/// Few runs have to ask.
void Run::link_remaining_inputs() {
  WalkContext ahead{batch.options, files, /*sets_parts_aside=*/false, batch.stop, context.takes_every_member};
  NoSink sink;
  parallel_for(plan.inputs().size(), [&](Index i) {
    if (plan.inputs()[i].format != nullptr && !walked_[i]) {
      Walker(ahead, sink).link(plan.file_of(i));
    }
  });
}

void Run::record(const Result& result, const Diagnostics& diagnostics) {
  const std::scoped_lock lock(mutex_);
  applied_options_.insert_range(diagnostics.applied());
  if (batch.on_result) {
    batch.on_result(result, ++finished_, size());
  }
}

void Run::add_result(std::string path, const Diagnostics& diagnostics) {
  record(summary_.results.emplace_back(Result{.path = std::move(path),
                                              .status = status_from(diagnostics.messages(), batch),
                                              .messages = diagnostics.messages()}),
         diagnostics);
}

void Run::run_step(const std::function<void()>& step) {
  if (Diagnostics faults; !guarded(faults, step)) {
    summary_.errors.push_back(faults.messages().front().text);
  }
}

bool Run::is_doomed() const {
  const auto fails = [&](const Input& input) { return status_from(faults_of(input), batch) == Status::failed; };
  return std::ranges::any_of(plan.inputs(), fails) || (unmatched_option() && !batch.allow_empty);
}

std::optional<std::string> Run::unmatched_option() const {
  const Options& options = batch.options;
  if (!options.variant.empty() && options.variant != "all" && !context.variant_found) {
    return fmt::format("no input has a variant '{}'; `ripkit dump` lists them", options.variant);
  }
  if (options.pose && !context.pose_found) {
    return fmt::format("no model has an animation '{}' for --pose; `ripkit dump` lists them", options.pose->animation);
  }
  if (!context.filter.takes_all() && !context.filter.has_matched()) {
    return fmt::format("no member matches --select {}; `ripkit dump` lists them", join(options.select));
  }
  return unmatched_nodes(context);
}

Summary Run::conclude(std::string_view nothing_found, bool can_resume) {
  if (size() == 0 && !summary_.errors.empty()) {
    return std::move(summary_);
  }
  const bool found_any = std::ranges::any_of(summary_.results, [](const Result& result) {
    return result.format != nullptr || result.status == Status::failed;
  });
  std::optional<std::string> lack = found_any ? unmatched_option() : std::string(nothing_found);
  const auto is_idle = [](const Result& result) {
    return result.status == Status::skipped || result.status == Status::part;
  };
  if (!lack && (batch.options.only || batch.merge) && std::ranges::all_of(summary_.results, is_idle)) {
    lack = batch.options.only == AssetKind::images ? "no input holds images of its own" : "no input holds a model";
  }
  if (context.is_stopped()) {
    summary_.errors.emplace_back(can_resume ? "interrupted; --skip-existing goes on from here" : "interrupted");
  } else if (!batch.allow_empty && lack) {
    summary_.errors.push_back(*lack);
  } else if (!batch.allow_empty && summary_.succeeded()) {
    summary_.notes = notes_on_idle_options(batch, applied_options_);
  }
  summary_.files_written = outputs.counts().written;
  summary_.files_kept = outputs.counts().kept;
  summary_.files_moved_aside = outputs.counts().moved_aside;
  summary_.moved_to = outputs.moved_to();
  if (!batch.depfile.empty() && summary_.succeeded()) {
    run_step([&] { write_depfile(); });
  }
  if (!batch.report.empty()) {
    run_step([&] { write_report(); });
  }
  return std::move(summary_);
}

void Run::write_depfile() {
  const std::string path = typed_path(batch.depfile);
  require_replaceable_depfile(path, files.files_read());
  write_named(path, depfile_of(summary_.results));
  if (batch.dry_run) {
    return;
  }
  // An output that was there already has kept its time, and Make would take it to be out of date for ever.
  for (const Result& result : summary_.results) {
    for (const std::string& output : result.outputs) {
      if (type_of(output) == FileType::file) {
        within(output, [&] { touch(output); });
      }
    }
  }
}

void Run::write_report() {
  const std::string path = typed_path(batch.report);
  require_replaceable_report(path, files.files_read());
  write_named(path, report_of(summary_));
}

void Run::write_named(const std::string& path, std::string text) {
  const Output file{path, Blob::own(std::move(text))};
  const auto is_read = [this](FileId id) { return files.files_read().contains(id); };
  OutputTree("", {.is_read = is_read}).write({&file, 1}, NamedBy::user);
}

void set_thread_count(unsigned count) { limit_threads(count); }

void on_thread_start(void (*prepare)() noexcept) { prepare_threads_with(prepare); }

}  // namespace ripkit
