#include "batch/run.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/idle_options.hpp"
#include "batch/named_output.hpp"
#include "batch/naming.hpp"

namespace ripkit {
namespace {

bool is_tolerated(Code warning, const Batch& batch) {
  return !batch.strict || std::ranges::contains(batch.allowed, name_of(warning));
}

/// It is a loss only if its name is that of a game file.
Message dangling_link(std::string_view name) {
  const bool is_ours = std::ranges::any_of(formats(), [&](const Format* format) {
    return std::ranges::any_of(format->own_names, [&](std::string_view own) { return matches_wildcard(own, name); });
  });
  return {is_ours ? Level::warning : Level::note, Code::io, "is a link that leads nowhere"};
}

}  // namespace

Resume Task::resume(const Batch& batch, const Delivery& delivery) const {
  if (!batch.skip_existing) {
    return {};
  }
  const std::optional<Source>& palette = batch.options.palette;
  const FileTime of_palette =
      palette && type_of(palette->path()) == FileType::file ? info_of(palette->path()).modified : 0;
  return {delivery, std::max({input.modified, companions.newest(), of_palette})};
}

bool has_failed(const Found& found, const Batch& batch) {
  return status_from(found.diagnostics.messages(), batch) == Status::failed ||
         !std::ranges::all_of(found.outer_warnings, [&](Code code) { return is_tolerated(code, batch); });
}

void walk(Task& task, Shared& shared, Walker::Visit visit, DumpEntry* entry) {
  task.result.format = Walker(shared, task.companions, std::move(visit), task.input.part_bytes)
                           .walk(task.input.source(), *task.input.format, task.input.stem(), task.diagnostics, entry);
}

Status status_from(const std::vector<Message>& messages, const Batch& batch) {
  Status status = Status::ok;
  for (const Message& message : messages) {
    if (message.level == Level::error || (message.level == Level::warning && !is_tolerated(message.code, batch))) {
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
      tree_(std::move(output_folder), {batch.force, batch.dry_run, [this](FileId file) { return plan_.reads(file); }}) {
  if (!batch.report.empty()) {
    finally([&] { require_replaceable_report(typed_path(batch.report), plan_); });
  }
}

void Run::for_each_input(const Job& job, const Done& done) {
  std::vector<Index> order(plan_.inputs().size());
  std::ranges::iota(order, 0);
  work_through(order, job, done);
}

void Run::work_through(const std::vector<Index>& order, const Job& job, const Done& done) {
  const std::size_t total = summary_.errors.empty() ? plan_.inputs().size() : 0;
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
  } else if (input.dangling) {
    diagnostics.add(dangling_link(input.name));
  } else if (input.format != nullptr && input.owner == nullptr) {
    const DiskCompanions companions = plan_.companions_of(input);
    Task task{input, index, companions, diagnostics, result};
    guarded(diagnostics, [&] {
      shared_.throw_if_stopped();
      job(task);
    });
    const std::scoped_lock lock(mutex_);
    applied_options_.insert_range(diagnostics.applied());
  } else if (input.named && input.owner != nullptr) {
    diagnostics.note(Code::left_out, fmt::format("is a part of {} (add --parts)", input.owner->shown_path()));
  }
  const Status status = input.owner != nullptr ? Status::part : status_from(diagnostics.messages(), batch_);
  result.status = result.status == Status::kept && status != Status::failed ? Status::kept : status;
  if (result.format == nullptr && result.status != Status::failed && !(input.dangling && status == Status::warning)) {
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
    task.result.status = delivery.has_kept() ? Status::kept : Status::ok;
  });
}

void Run::finally(const std::function<void()>& step) {
  if (Diagnostics faults; !guarded(faults, step)) {
    summary_.errors.push_back(faults.messages().front().text);
  }
}

bool Run::is_doomed() const {
  const auto fails = [&](const Input& input) {
    return input.fault || (input.dangling && status_from({dangling_link(input.name)}, batch_) == Status::failed);
  };
  return std::ranges::any_of(plan_.inputs(), fails) || (!what_is_lacking().empty() && !batch_.allow_empty);
}

std::string Run::what_is_lacking() const {
  const Options& options = batch_.options;
  if (!options.variant.empty() && options.variant != "all" && !shared_.variant_found) {
    return fmt::format("no input has a variant '{}'; `ripkit dump` lists them", options.variant);
  }
  if (!options.select.empty() && !shared_.selection_found) {
    return fmt::format("no member matches --select {}; `ripkit dump` lists them", join(options.select));
  }
  return {};
}

Summary Run::conclude(std::string_view nothing_found) {
  if (summary_.results.size() < plan_.inputs().size()) {
    return std::move(summary_);
  }
  const bool found_any = std::ranges::any_of(summary_.results, [](const Result& result) {
    return result.format != nullptr || result.status == Status::failed;
  });
  if (batch_.stop != nullptr && *batch_.stop) {
    summary_.errors.emplace_back("interrupted; --skip-existing goes on from here");
  } else if (std::string lack = found_any ? what_is_lacking() : std::string(nothing_found);
             !lack.empty() && !batch_.allow_empty) {
    summary_.errors.push_back(std::move(lack));
  } else if (!batch_.allow_empty && summary_.succeeded()) {
    summary_.notes = notes_on_idle_options(batch_, applied_options_);
  }
  summary_.files_written = tree_.counts().written;
  summary_.files_kept = tree_.counts().kept;
  summary_.files_moved_aside = tree_.counts().moved_aside;
  summary_.moved_to = tree_.moved_to();
  if (!batch_.report.empty()) {
    finally([&] {
      const Output report{typed_path(batch_.report), Blob::own(report_of(summary_))};
      require_replaceable_report(report.name, plan_);
      OutputTree("", {.is_read = [this](FileId file) { return plan_.reads(file); }}).write({&report, 1}, NamedBy::user);
    });
  }
  return std::move(summary_);
}

void set_thread_count(unsigned count) { limit_threads(count); }

void on_thread_start(void (*prepare)() noexcept) { prepare_threads_with(prepare); }

}  // namespace ripkit
