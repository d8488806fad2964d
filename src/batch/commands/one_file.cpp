#include "batch/commands/one_file.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "batch/commands/asset_writer.hpp"
#include "batch/commands/merged_run.hpp"
#include "batch/commands/previews.hpp"
#include "batch/run/named_output.hpp"
#include "batch/run/verdict.hpp"
#include "io/paths.hpp"
#include "io/standard_streams.hpp"

namespace ripkit {
namespace {

/// How well an asset suits the one output, from worst to best.
enum class Fit { other_kind, wanted_kind, main_model };

/// Counts the assets of an input that suit the output best, and keeps the first. A car comes with archives of pictures,
/// so for a model those count only if there is nothing else. It may also come with lesser models, such as its
/// dashboard, so a model that bears the name of its archive goes before the others.
class FirstAsset final : public AssetSink {
 public:
  FirstAsset(std::string_view input_name, bool wants_model) : input_name_(input_name), wants_model_(wants_model) {}

  void take(BuiltAsset& built) override {
    const Fit fit = fit_of(built);
    const std::scoped_lock lock(mutex_);
    if (wants_model_ && fit == Fit::wanted_kind) {
      ++lesser_models_;
    }
    if (fit > best_) {
      best_ = fit;
      count = 0;
    }
    if (fit == best_ && ++count == 1) {
      asset = std::move(built.asset);
      companions_modified = built.companions_modified;
    }
  }

  std::size_t models_passed_over() const { return best_ == Fit::main_model ? lesser_models_ : 0; }

  std::size_t count = 0;
  Asset asset;
  FileTime companions_modified = 0;

 private:
  Fit fit_of(const BuiltAsset& built) const {
    const std::optional<Scene>& scene = built.asset.scene;
    if (!wants_model_) {
      return scene && scene->source_images.empty() && built.asset.images.empty() ? Fit::other_kind : Fit::wanted_kind;
    }
    if (!scene) {
      return Fit::other_kind;
    }
    const std::string_view folder = parent_of(built.member);
    const std::string_view archive = folder.empty() ? input_name_ : folder;
    const bool is_main =
        !file_extension(archive).empty() && equal_ignoring_case(file_stem(archive), file_stem(built.member));
    return is_main ? Fit::main_model : Fit::wanted_kind;
  }

  std::string_view input_name_;
  bool wants_model_;
  Fit best_ = Fit::other_kind;
  std::size_t lesser_models_ = 0;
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

/// False if the asset itself has failed, which says why.
bool may_write(const BuiltAsset& built, Job& job) {
  job.run.context.throw_if_stopped();
  if (has_failed(built, job.run.batch)) {
    return false;
  }
  if (job.run.is_doomed()) {
    fail(Code::usage, "{} is not written, because the run fails", job.run.batch.output);
  }
  return true;
}

void require_main_file(const std::vector<Output>& files, const std::string& name, const Batch& batch) {
  if (files.empty() || files.back().name != name) {
    fail(Code::empty, "has nothing to write to {}", batch.output);
  }
}

void write_to_pipe(BuiltAsset& built, Job& job, Target kind, OneFile content) {
  const Batch& batch = job.run.batch;
  if (!built.asset.scene && !batch.target) {
    kind = Target::png;
  }
  if (!is_for_images(kind) && built.asset.scene && !built.asset.images.empty()) {
    built.diagnostics.note(Code::left_out, fmt::format("left out: {} beside the model (give -o a file)",
                                                       counted(built.asset.images.size(), "picture")));
    built.asset.images.clear();
  }
  const std::string name(standard_stream);
  const std::vector<Output> files = files_for(built, name, job, kind, content);
  if (may_write(built, job)) {
    require_main_file(files, name, batch);
    if (!batch.dry_run) {
      write_standard_output(files.back().content);
    }
    ++job.run.outputs.counts().written;
    job.result.outputs.push_back(name);
  }
}

void write_to_file(BuiltAsset& built, Job& job, const std::string& output, Target kind, OneFile content) {
  const Batch& batch = job.run.batch;
  require_replaceable_output(output, kind, job.run.files.files_read());
  const std::string name(last_part_of(output));
  const Resume resume = job.resume(built.companions_modified);
  const std::vector<std::string> kept = resume.files_of(name);
  const std::vector<Output> files =
      kept.empty() || batch.strict ? files_for(built, name, job, kind, content) : std::vector<Output>();
  if (!may_write(built, job)) {
    return;
  }
  if (!kept.empty() && resume.confirms(files)) {
    job.delivery.keep(kept);
  } else {
    require_main_file(files, name, batch);
    job.delivery.write(files, NamedBy::user);
  }
}

void write_as_named(BuiltAsset& built, Job& job, const std::string& output, Target kind, OneFile content) {
  if (output == standard_stream) {
    write_to_pipe(built, job, kind, content);
  } else {
    write_to_file(built, job, output, kind, content);
  }
}

void write_only_asset(Job& job, const std::string& output, Target kind, OneFile content) {
  FirstAsset found(job.input.name, !is_for_images(kind) || content == OneFile::preview);
  job.walk(found);
  if (found.count == 0) {
    return;
  }
  if (found.count > 1) {
    fail(Code::usage, "gives {} assets, but -o names one file; give it a folder, or add --select", found.count);
  }
  if (const std::size_t others = found.models_passed_over(); others > 0) {
    job.diagnostics.note(Code::left_out, fmt::format("left out: {} (give -o a folder, or add --select)",
                                                     counted(others, "other model")));
  }
  BuiltAsset built{.asset = std::move(found.asset),
                   .diagnostics = job.diagnostics,
                   .companions_modified = found.companions_modified};
  write_as_named(built, job, output, kind, content);
}

void write_only_input(Run& run, const std::string& output, Target kind, OneFile content) {
  const auto positions = std::views::iota(Index{0}, run.size());
  if (const auto count = std::ranges::count_if(positions, [&](Index i) { return run.plan.is_due(i); }); count > 1) {
    fail(Code::usage, "-o {} names one file, but there are {} inputs; give it a folder{}", run.batch.output, count,
         is_for_images(kind) ? "" : ", or add --merge");
  }
  run.for_each_due_input([&](Index input) {
    Job job(run, input);
    guarded(job.diagnostics, [&] { write_only_asset(job, output, kind, content); });
    job.finish();
  });
  run.finish_other_inputs();
}

}  // namespace

Summary write_one_file(const Batch& batch, Target kind, OneFile content) {
  const std::string output = typed_path(batch.output);
  Run run(batch, Run::Parts::as_asked, std::string(parent_of(output)));
  if (batch.merge && content == OneFile::converted) {
    const auto write = [&](Job& job, BuiltAsset& built) { write_as_named(built, job, output, kind, content); };
    merge_inputs(run, run.outputs.path_of(last_part_of(output)), write, nullptr);
  } else {
    write_only_input(run, output, kind, content);
  }
  return run.conclude("nothing convertible was found");
}

}  // namespace ripkit
