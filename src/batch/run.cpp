#include "batch/run.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/naming.hpp"

namespace ripkit {

void walk(Task& task, Shared& shared, Walker::Visit visit, Outline outline) {
  task.result.format = Walker(shared, task.companions, std::move(visit), task.input.part_bytes)
                           .walk(task.input.source(), *task.input.format, task.input.stem(), task.diagnostics, outline);
}

Status status_from(const std::vector<Message>& messages, const Batch& batch) {
  Status status = Status::ok;
  for (const Message& message : messages) {
    const bool tolerated = !batch.strict || std::ranges::contains(batch.allowed, name_of(message.code));
    if (message.level == Level::error || (message.level == Level::warning && !tolerated)) {
      return Status::failed;
    }
    status = message.level == Level::warning ? Status::warning : status;
  }
  return status;
}

Run::Run(const Batch& batch, Plan::Parts parts, std::string output_folder)
    : batch_(batch),
      plan_(batch, parts, output_folder),
      shared_{batch.options, batch.stop},
      tree_(std::move(output_folder),
            {batch.force, batch.dry_run, [this](const std::string& path) { return plan_.is_input(path); }}) {}

void Run::for_each_input(const Job& job, const Done& done) {
  std::vector<Index> order(plan_.inputs().size());
  std::ranges::iota(order, 0);
  work_through(order, job, done);
}

void Run::work_through(const std::vector<Index>& order, const Job& job, const Done& done) {
  const std::size_t total = plan_.inputs().size();
  summary_.results.resize(total);
  std::mutex mutex;
  std::size_t finished = 0;
  parallel_for(total, [&](Index turn) {
    const Index index = order[turn];
    work_on(index, job);
    const std::scoped_lock lock(mutex);
    if (done) {
      done(index, summary_.results[index]);
    }
    if (batch_.on_result) {
      batch_.on_result(summary_.results[index], ++finished, total);
    }
  });
}

void Run::work_on(Index index, const Job& job) {
  const Input& input = plan_.inputs()[index];
  Result& result = summary_.results[index] = {input.shown_path(), input.format};
  Diagnostics diagnostics;
  if (input.fault) {
    diagnostics.error(input.fault->code(), input.fault->what());
  } else if (input.format != nullptr && input.owner == nullptr) {
    const DiskCompanions companions = plan_.companions_of(input);
    Task task{input, index, companions, diagnostics, result};
    guarded(diagnostics, [&] {
      shared_.throw_if_stopped();
      job(task);
    });
  } else if (input.named && input.owner != nullptr) {
    diagnostics.note(Code::left_out, fmt::format("is a part of {} (add --parts)", input.owner->shown_path()));
  }
  result.status = input.owner != nullptr ? Status::part : status_from(diagnostics.messages(), batch_);
  if (result.format == nullptr && result.status != Status::failed) {
    result.status = Status::skipped;
    if (input.named && diagnostics.messages().empty()) {
      diagnostics.note(Code::foreign, "is in no format that ripkit knows; `ripkit formats` lists them");
    }
  }
  result.messages = diagnostics.messages();
}

void Run::for_each_delivery(const std::function<void(Task&, Delivery&)>& job) {
  work_through(plan_.heavy_first(), [&](Task& task) {
    Delivery delivery(tree_, task.result.path, folder_for(task.input.stem()));
    guarded(task.diagnostics, [&] { job(task, delivery); });
    task.result.outputs = delivery.finish();
  });
}

void Run::finally(const std::function<void()>& step) {
  if (Diagnostics faults; !guarded(faults, step)) {
    summary_.errors.push_back(faults.messages().front().text);
  }
}

std::string Run::what_is_lacking(std::string_view nothing_found) const {
  const Options& options = batch_.options;
  if (summary_.count(Status::skipped) == summary_.results.size()) {
    return std::string(nothing_found);
  }
  if (!options.variant.empty() && options.variant != "all" && !shared_.variant_found) {
    return fmt::format("no input has a variant '{}'; `ripkit dump` lists them", options.variant);
  }
  if (!options.select.empty() && !shared_.selection_found) {
    return fmt::format("no member matches --select {}; `ripkit dump` lists them", join(options.select));
  }
  return {};
}

Summary Run::conclude(std::string_view nothing_found) {
  if (batch_.stop != nullptr && *batch_.stop) {
    summary_.errors.emplace_back("interrupted; --skip-existing goes on from here");
  } else if (std::string lack = what_is_lacking(nothing_found); !lack.empty() && !batch_.allow_empty) {
    summary_.errors.push_back(std::move(lack));
  }
  summary_.files_written = tree_.counts().written;
  summary_.files_kept = tree_.counts().kept;
  summary_.files_moved_aside = tree_.counts().moved_aside;
  summary_.moved_to = tree_.moved_to();
  if (!batch_.report.empty()) {
    OutputTree anywhere("", {.is_input = [this](const std::string& path) { return plan_.is_input(path); }});
    const Blob report = Blob::own(report_of(summary_));
    finally([&] { within(batch_.report, [&] { anywhere.overwrite(batch_.report, {&report, 1}); }); });
  }
  return std::move(summary_);
}

void set_thread_count(unsigned count) { limit_threads(count); }

void on_thread_start(void (*prepare)() noexcept) { prepare_threads_with(prepare); }

}  // namespace ripkit
