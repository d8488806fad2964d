#include <algorithm>

#include "base/attempt.hpp"
#include "batch/plan/naming.hpp"
#include "batch/run/run.hpp"
#include "batch/run/verdict.hpp"

namespace ripkit {
namespace {

std::string why_foreign(const Input& input) {
  if (input.size == 0) {
    return "the file is empty";
  }
  return input.piped ? "has no name, and its content does not show its format; add --format"
                     : "is in no format that ripkit knows; `ripkit formats` lists them";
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
  Walker walker(run.context, sink);
  guarded(diagnostics, [&] {
    result.format =
        walker.walk(run.plan.file_of(index), std::move(run.plan.role_of(index)), input.stem(), diagnostics, entry);
    note_reads(walker.files_read());
    is_passed_over_ = walker.is_passed_over();
    run.walked_[index] = true;
    const std::scoped_lock lock(run.mutex_);
    run.files_used_.insert_range(walker.files_used());
  });
}

Resume Job::resume(FileTime companions_modified) const {
  const FileTime newest = std::max({input.modified, companions_modified, run.plan.options_modified()});
  return run.batch.skip_existing ? Resume(delivery, newest) : Resume();
}

const Result& Job::finish(Status idle) {
  guarded(diagnostics, [&] {
    result.outputs.append_range(delivery.finish());
    result.reads = list_reads();
  });
  result.status = judge(idle);
  if (input.named) {
    explain_status();
  }
  result.messages = diagnostics.messages();
  run.record(result, diagnostics);
  return result;
}

Status Job::judge(Status idle) const {
  if (run.plan.role_of(index).owner) {
    return Status::part;
  }
  const Status status = status_from(diagnostics.messages(), run.batch, delivery.has_kept());
  if (result.format == nullptr && status != Status::failed && !(input.dangling && status == Status::warning)) {
    return run.knows_files_used_ && run.files_used_.contains(input.real_path()) ? Status::part : Status::skipped;
  }
  if (status == Status::ok && result.outputs.empty()) {
    return is_passed_over_ ? Status::skipped : idle;
  }
  return status;
}

void Job::explain_status() {
  if (const std::optional<Index> owner = run.plan.role_of(index).owner) {
    diagnostics.note(Code::left_out,
                     fmt::format("is a part of {} (add --parts)", run.plan.inputs()[*owner].shown_path()));
  } else if (result.status == Status::skipped && is_passed_over_) {
    diagnostics.note(Code::left_out, "holds nothing that --only or --node asks for");
  } else if (result.status == Status::skipped && diagnostics.messages().empty()) {
    diagnostics.note(Code::foreign, why_foreign(input));
  }
}

std::vector<std::string> Job::list_reads() const {
  if (result.format == nullptr) {
    return {};
  }
  std::set<std::string> paths;
  if (!input.piped) {
    paths.insert(result.path);
  }
  for (const std::string& path : companions_) {
    paths.insert(input.shown_path_of(path));
  }
  for (const std::string& path : run.plan.option_files()) {
    paths.insert(input.shown_path_of(path));
  }
  return {paths.begin(), paths.end()};
}

}  // namespace ripkit
