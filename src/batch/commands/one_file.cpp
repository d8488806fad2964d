#include "batch/commands/one_file.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "batch/commands/asset_writer.hpp"
#include "batch/commands/gallery.hpp"
#include "batch/run/named_output.hpp"
#include "batch/run/verdict.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// Counts the assets of an input that suit the output, and keeps the first. A car comes with archives of pictures, so
/// for a model those count only if there is nothing else.
class FirstAsset final : public AssetSink {
 public:
  explicit FirstAsset(bool wants_model) : wants_model_(wants_model) {}

  void take(BuiltAsset& built) override {
    const std::scoped_lock lock(mutex_);
    const bool is_model = built.asset.scene.has_value();
    if (wants_model_ && count > 0 && is_model != asset.scene.has_value()) {
      if (!is_model) {
        return;
      }
      count = 0;
    }
    if (++count == 1) {
      asset = std::move(built.asset);
      companions_modified = built.companions_modified;
    }
  }

  std::size_t count = 0;
  Asset asset;
  FileTime companions_modified = 0;

 private:
  bool wants_model_;
  std::mutex mutex_;
};

std::vector<Output> files_for(BuiltAsset& built, const std::string& name, Job& job, Target kind, OneFile content) {
  const Batch& batch = job.run.batch;
  if (content == OneFile::preview) {
    return {Output{name, picture_of(built, batch)}};
  }
  ImageEncoder encoder(batch.compression);
  return AssetWriter(job, kind, encoder).export_as(built, name);
}

void write_only_asset(Job& job, const std::string& output, Target kind, OneFile content) {
  const Batch& batch = job.run.batch;
  FirstAsset found(kind != Target::png || content == OneFile::preview);
  job.walk(found);
  if (found.count == 0) {
    return;
  }
  if (found.count > 1) {
    fail(Code::usage, "gives {} assets, but -o names one file; give it a folder, or add --select", found.count);
  }
  require_replaceable_output(output, kind, job.run.plan);
  const std::string name(last_part_of(output));
  const std::vector<std::string> kept = job.resume(found.companions_modified).files_of(name);
  BuiltAsset built{.asset = std::move(found.asset), .diagnostics = job.diagnostics};
  const std::vector<Output> files =
      kept.empty() || batch.strict ? files_for(built, name, job, kind, content) : std::vector<Output>();
  job.run.context.throw_if_stopped();
  if (has_failed(built, batch)) {
    return;
  }
  if (job.run.is_doomed()) {
    fail(Code::usage, "{} is not written, because the run fails", batch.output);
  }
  if (!kept.empty()) {
    job.delivery.keep(kept);
  } else if (!files.empty() && files.back().name == name) {
    job.delivery.write(files, NamedBy::user);
  } else {
    fail(Code::empty, "has nothing to write to {}", batch.output);
  }
}

}  // namespace

Summary write_one_file(const Batch& batch, Target kind, OneFile content) {
  const std::string output = typed_path(batch.output);
  Run run(batch, Run::Parts::as_asked, std::string(parent_of(output)));
  const auto positions = std::views::iota(Index{0}, run.size());
  if (const auto count = std::ranges::count_if(positions, [&](Index i) { return run.plan.is_due(i); }); count > 1) {
    fail(Code::usage, "-o {} names one file, but there are {} inputs; give it a folder", batch.output, count);
  }
  for (const Index i : positions) {
    Job job(run, i);
    if (job.is_due()) {
      guarded(job.diagnostics, [&] { write_only_asset(job, output, kind, content); });
    }
    job.finish();
  }
  return run.conclude("nothing convertible was found");
}

}  // namespace ripkit
