#include "batch/commands/merged_run.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "base/attempt.hpp"
#include "batch/run/verdict.hpp"
#include "model/merge.hpp"

namespace ripkit {
namespace {

/// The job for one input, and the models that it has given.
class MergeJob final : public AssetSink {
 public:
  MergeJob(Run& run, Index input, const TakeAsset& take_pictures) : job(run, input), take_pictures_(take_pictures) {}

  void take(BuiltAsset& built) override {
    if (built.asset.scene) {
      built.asset.scene->name += built.suffix;
      const std::scoped_lock lock(mutex_);
      models.emplace(built.stem, std::move(built.asset));
    } else if (take_pictures_) {
      take_pictures_(job, built);
    } else {
      has_lost_pictures = true;
      // What is wrong with pictures that are left out must not hold the model back.
      built.diagnostics.keep_if([](const Message& /*message*/) { return false; });
    }
  }

  Job job;
  /// By the name that their outputs would have, so that their order does not depend on the threads.
  std::multimap<std::string, Asset> models;
  std::atomic<bool> has_lost_pictures = false;

 private:
  const TakeAsset& take_pictures_;
  std::mutex mutex_;
};

using MergeJobs = std::vector<std::unique_ptr<MergeJob>>;

/// Gives the jobs that have models, in order. The others are finished.
MergeJobs collect_models(Run& run, const TakeAsset& take_pictures) {
  MergeJobs jobs(run.size());
  run.for_each_due_input([&](Index input) {
    auto own = std::make_unique<MergeJob>(run, input, take_pictures);
    own->job.walk(*own);
    if (own->has_lost_pictures) {
      own->job.diagnostics.note(Code::left_out, "left out: pictures that belong to no model (give -o a folder)");
    }
    if (own->models.empty()) {
      own->job.finish(own->has_lost_pictures ? Status::skipped : Status::ok);
    } else {
      jobs[input] = std::move(own);
    }
  });
  std::erase(jobs, nullptr);
  return jobs;
}

void deliver_merged(const MergeJobs& jobs, const TakeAsset& take_model) {
  Job& first = jobs.front()->job;
  std::vector<Scene> scenes;
  Asset merged;
  for (const std::unique_ptr<MergeJob>& own : jobs) {
    for (Asset& model : std::views::values(own->models)) {
      scenes.push_back(std::move(model.scene).value());
      merged.images.append_range(model.images);
    }
  }
  merged.scene = merge_scenes(std::move(scenes), std::string(merged_name), first.diagnostics);
  BuiltAsset built{.asset = std::move(merged),
                   .stem = std::string(merged_name),
                   .folder = std::string(merged_name),
                   .format = first.result.format->name,
                   .diagnostics = first.diagnostics,
                   // No date shows that an earlier run had the same inputs, so its output is never just kept.
                   .companions_modified = std::numeric_limits<FileTime>::max()};
  take_model(first, built);
}

}  // namespace

void merge_inputs(Run& run, const std::string& output, const TakeAsset& take_model, const TakeAsset& take_pictures) {
  const MergeJobs jobs = collect_models(run, take_pictures);
  const auto fails = [&](const std::unique_ptr<MergeJob>& own) {
    return status_from(own->job.diagnostics.messages(), run.batch) == Status::failed;
  };
  if (std::ranges::any_of(jobs, fails) || std::ranges::contains(run.results(), Status::failed, &Result::status) ||
      run.is_doomed()) {
    run.run_step([&] { fail(Code::usage, "{} is not written, because the run fails", output); });
  } else if (!jobs.empty()) {
    guarded(jobs.front()->job.diagnostics, [&] { deliver_merged(jobs, take_model); });
  }
  for (const std::unique_ptr<MergeJob>& own : jobs) {
    if (own != jobs.front() && std::ranges::contains(jobs.front()->job.result.outputs, output)) {
      own->job.result.outputs.push_back(output);
    }
    own->job.finish();
  }
  run.finish_other_inputs();
}

}  // namespace ripkit
