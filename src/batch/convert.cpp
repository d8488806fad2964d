#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/asset_writer.hpp"
#include "batch/run.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// What OUT's extension asks for, if OUT names a file.
std::optional<Target> target_of_file(const Batch& batch) {
  for (const Target target : {Target::glb, Target::gltf, Target::obj, Target::png}) {
    std::error_code missing;
    if (!equal_ignoring_case(file_extension(batch.output), extension_of(target)) ||
        fs::is_directory(native(batch.output), missing)) {
      continue;
    }
    const auto is_gltf = [](Target kind) { return kind == Target::glb || kind == Target::gltf; };
    if (batch.target && batch.target != target && !(is_gltf(target) && is_gltf(*batch.target))) {
      fail(Code::usage, "-o {} does not fit an output of {}", batch.output, extension_of(*batch.target));
    }
    return target;
  }
  return std::nullopt;
}

void require_one_input(const Plan& plan, const Batch& batch) {
  const auto count = std::ranges::count_if(
      plan.inputs(), [](const Input& input) { return input.format != nullptr && input.owner == nullptr; });
  if (count > 1) {
    fail(Code::usage, "-o {} names one file, but there are {} inputs; give it a folder", batch.output, count);
  }
}

/// Writes only once the whole input has shown itself to be one asset.
void convert_to_file(Task& task, Shared& shared, AssetWriter& writer, const std::string& name) {
  std::mutex mutex;
  std::size_t count = 0;
  std::optional<Asset> only;
  Walker walker(shared, task.companions, [&](Found& found) {
    const std::scoped_lock lock(mutex);
    only = ++count == 1 ? std::optional(std::move(found.asset)) : std::nullopt;
  });
  task.result.format = walker.walk(task.input.source(), *task.input.format, "", task.diagnostics);
  if (count > 1) {
    fail(Code::usage, "gives {} assets, but -o names one file; give it a folder, or add --select", count);
  }
  if (only) {
    Found found{.asset = std::move(*only), .diagnostics = task.diagnostics};
    writer.write_as(found, name);
  }
}

}  // namespace

Summary convert(const Batch& batch) {
  const std::optional<Target> file_target = target_of_file(batch);
  const Target target = file_target.value_or(batch.target.value_or(Target::glb));
  const fs::path output = native(batch.output);
  Run run(batch, batch.parts ? Plan::Parts::included : Plan::Parts::set_aside,
          text_of(file_target ? output.parent_path() : output));
  if (file_target) {
    require_one_input(run.plan(), batch);
  }
  ImageEncoder encoder(batch.compression);
  run.for_each_delivery([&](Task& task, Delivery& delivery) {
    AssetWriter writer(batch, target, run.shared(), encoder, delivery);
    if (file_target) {
      convert_to_file(task, run.shared(), writer, text_of(output.filename()));
      return;
    }
    Walker walker(run.shared(), task.companions, [&](Found& found) { writer.write(found); });
    task.result.format = walker.walk(task.input.source(), *task.input.format, task.input.stem(), task.diagnostics);
  });
  return run.conclude("nothing convertible was found");
}

}  // namespace ripkit
