#include "batch/one_file.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/named_output.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

std::optional<Asset> only_asset(Task& task, Shared& shared) {
  std::mutex mutex;
  std::size_t count = 0;
  std::optional<Asset> only;
  walk(task, shared, [&](Found& found) {
    const std::scoped_lock lock(mutex);
    only = ++count == 1 ? std::optional(std::move(found.asset)) : std::nullopt;
  });
  if (count > 1) {
    fail(Code::usage, "gives {} assets, but -o names one file; give it a folder, or add --select", count);
  }
  return only;
}

}  // namespace

Summary write_one_file(const Batch& batch, Target kind, const ExportAs& export_as) {
  const std::string output = typed_path(batch.output);
  Run run(batch, Plan::Parts::as_asked, std::string(parent_of(output)));
  const auto count = std::ranges::count_if(
      run.plan().inputs(), [](const Input& input) { return input.format != nullptr && input.owner == nullptr; });
  if (count > 1) {
    fail(Code::usage, "-o {} names one file, but there are {} inputs; give it a folder", batch.output, count);
  }
  run.for_each_delivery([&](Task& task, Delivery& delivery) {
    std::optional<Asset> asset = only_asset(task, run.shared());
    if (!asset) {
      return;
    }
    require_replaceable_output(output, kind, run.plan());
    const std::string name(last_part_of(output));
    const std::vector<std::string> kept = task.resume(batch, delivery).files_of(name);
    Found found{.asset = std::move(*asset), .diagnostics = task.diagnostics};
    const std::vector<Output> files =
        kept.empty() || batch.strict ? export_as(found, name, run, task, delivery) : std::vector<Output>();
    run.shared().throw_if_stopped();
    if (has_failed(found, batch)) {
      return;
    }
    if (run.is_doomed()) {
      fail(Code::usage, "{} is not written, because the run fails", batch.output);
    }
    if (!kept.empty()) {
      delivery.keep(kept);
    } else if (!files.empty() && files.back().name == name) {
      delivery.write(files, NamedBy::user);
    } else {
      fail(Code::empty, "has nothing to write to {}", batch.output);
    }
  });
  return run.conclude("nothing convertible was found");
}

}  // namespace ripkit
