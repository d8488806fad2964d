#include "batch/one_file.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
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

bool output_is_file_of(Target target, const Batch& batch) {
  return equal_ignoring_case(file_extension(batch.output), extension_of(target)) &&
         type_of(batch.output) != FileType::folder;
}

Summary write_one_file(const Batch& batch,
                       const std::function<void(Found&, const std::string&, Shared&, Delivery&)>& write) {
  const std::string output = typed_path(batch.output);
  Run run(batch, Plan::Parts::as_asked, std::string(parent_of(output)));
  const auto count = std::ranges::count_if(
      run.plan().inputs(), [](const Input& input) { return input.format != nullptr && input.owner == nullptr; });
  if (count > 1) {
    fail(Code::usage, "-o {} names one file, but there are {} inputs; give it a folder", batch.output, count);
  }
  run.for_each_delivery([&](Task& task, Delivery& delivery) {
    if (std::optional<Asset> asset = only_asset(task, run.shared())) {
      Found found{.asset = std::move(*asset), .diagnostics = task.diagnostics};
      write(found, std::string(last_part_of(output)), run.shared(), delivery);
    }
  });
  return run.conclude("nothing convertible was found");
}

}  // namespace ripkit
