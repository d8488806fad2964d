#include "batch/run/run.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/plan/naming.hpp"
#include "batch/run/idle_options.hpp"
#include "batch/run/named_output.hpp"
#include "batch/run/verdict.hpp"

namespace ripkit {
namespace {

/// A link that leads nowhere is a loss only if it has the name of a game file.
std::vector<Message> faults_of(const Input& input) {
  if (input.fault) {
    return {Message{Level::error, input.fault->code(), input.fault->what()}};
  }
  if (!input.dangling) {
    return {};
  }
  const bool is_ours =
      std::ranges::any_of(formats(), [&](const Format* format) { return has_name_of(*format, input.name); });
  return {Message{is_ours ? Level::warning : Level::note, Code::io, "is a link that leads nowhere"}};
}

}  // namespace

Job::Job(Run& parent, Index position)
    : run(parent),
      index(position),
      input(run.plan.inputs()[index]),
      result(run.summary_.results[index] = {input.shown_path(), input.format}),
      delivery(run.outputs, result.path, folder_for(input.stem())) {
  for (const Message& fault : faults_of(input)) {
    diagnostics.add(fault);
  }
}

bool Job::is_due() const { return run.plan.is_due(index); }

void Job::walk(AssetSink& sink, DumpEntry* entry) {
  guarded(diagnostics, [&] {
    result.format =
        Walker(run.context, sink)
            .walk(run.plan.file_of(index), std::move(run.plan.role_of(index)), input.stem(), diagnostics, entry);
  });
}

Resume Job::resume(FileTime companions_modified) const {
  const FileTime newest = std::max({input.modified, companions_modified, run.plan.options_modified()});
  return run.batch.skip_existing ? Resume(delivery, newest) : Resume();
}

const Result& Job::finish(Status idle) {
  guarded(diagnostics, [&] { result.outputs = delivery.finish(); });
  const std::optional<Index> owner = run.plan.role_of(index).owner;
  result.status = owner ? Status::part : status_from(diagnostics.messages(), run.batch, delivery.has_kept());
  if (result.format == nullptr && result.status != Status::failed &&
      !(input.dangling && result.status == Status::warning)) {
    result.status = Status::skipped;
  }
  if (result.status == Status::ok && result.outputs.empty()) {
    result.status = idle;
  }
  if (input.named && owner) {
    diagnostics.note(Code::left_out,
                     fmt::format("is a part of {} (add --parts)", run.plan.inputs()[*owner].shown_path()));
  } else if (input.named && result.status == Status::skipped && diagnostics.messages().empty()) {
    diagnostics.note(Code::foreign, input.size == 0 ? "the file is empty"
                                                    : "is in no format that ripkit knows; `ripkit formats` lists them");
  }
  result.messages = diagnostics.messages();
  run.record(result, diagnostics);
  return result;
}

Run::Run(const Batch& request, Parts parts, std::string output_folder)
    : batch(request),
      files(batch.options.search),
      context{batch.options, files, parts == Parts::as_asked && !batch.parts, batch.stop},
      plan(batch, files, context.sets_parts_aside, output_folder),
      outputs(std::move(output_folder),
              {batch.force, batch.dry_run, [this](FileId file) { return plan.reads(file); }}) {
  if (!batch.report.empty()) {
    run_step([&] { require_replaceable_report(typed_path(batch.report), plan); });
  }
  summary_.results.resize(summary_.errors.empty() ? plan.inputs().size() : 0);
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
  return std::nullopt;
}

Summary Run::conclude(std::string_view nothing_found) {
  if (size() == 0 && !summary_.errors.empty()) {
    return std::move(summary_);
  }
  const bool found_any = std::ranges::any_of(summary_.results, [](const Result& result) {
    return result.format != nullptr || result.status == Status::failed;
  });
  const std::optional<std::string> lack = found_any ? unmatched_option() : std::string(nothing_found);
  if (context.is_stopped()) {
    summary_.errors.emplace_back("interrupted; --skip-existing goes on from here");
  } else if (!batch.allow_empty && lack) {
    summary_.errors.push_back(*lack);
  } else if (!batch.allow_empty && summary_.succeeded()) {
    summary_.notes = notes_on_idle_options(batch, applied_options_);
  }
  summary_.files_written = outputs.counts().written;
  summary_.files_kept = outputs.counts().kept;
  summary_.files_moved_aside = outputs.counts().moved_aside;
  summary_.moved_to = outputs.moved_to();
  if (!batch.report.empty()) {
    run_step([&] { write_report(); });
  }
  return std::move(summary_);
}

void Run::write_report() {
  const Output report{typed_path(batch.report), Blob::own(report_of(summary_))};
  require_replaceable_report(report.name, plan);
  OutputTree("", {.is_read = [this](FileId file) { return plan.reads(file); }}).write({&report, 1}, NamedBy::user);
}

void set_thread_count(unsigned count) { limit_threads(count); }

void on_thread_start(void (*prepare)() noexcept) { prepare_threads_with(prepare); }

}  // namespace ripkit
