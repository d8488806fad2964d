// `convert` and `preview`, which are one run with different outputs.
#include "base/attempt.hpp"
#include "batch/commands/asset_writer.hpp"
#include "batch/commands/gallery.hpp"
#include "batch/commands/merged_run.hpp"
#include "batch/commands/one_file.hpp"
#include "batch/commands/previews.hpp"
#include "batch/run/named_output.hpp"

namespace ripkit {
namespace {

/// Writes the assets of one input into the output folder: converted if there is a `target`, and drawn if there is a
/// `gallery`.
class FolderSink final : public AssetSink {
 public:
  FolderSink(Job& job, std::optional<Target> target, ImageEncoder& encoder, Gallery* gallery)
      : job_(job), target_(target), encoder_(encoder), gallery_(gallery) {}

  void take(BuiltAsset& built) override {
    std::optional<Conversion> conversion;
    if (target_) {
      conversion.emplace(*target_, [&] {
        Written written;
        guarded(built.diagnostics, [&] { written = AssetWriter(job_, *target_, encoder_).write(built); });
        return written;
      });
    }
    if (gallery_ != nullptr) {
      gallery_->add(job_, built, write_previews(built, job_, encoder_, conversion));
    } else if (conversion) {
      conversion->run();
    }
  }

 private:
  Job& job_;
  std::optional<Target> target_;
  ImageEncoder& encoder_;
  Gallery* gallery_;
};

Summary write_folder(const Batch& batch, std::optional<Target> target, bool with_previews) {
  Run run(batch, Run::Parts::as_asked, typed_path(batch.output));
  ImageEncoder encoder(batch.compression);
  Gallery gallery;
  const auto sink_for = [&](Job& job) { return FolderSink(job, target, encoder, with_previews ? &gallery : nullptr); };
  if (batch.merge && target) {
    const auto take = [&](Job& job, BuiltAsset& built) { sink_for(job).take(built); };
    merge_inputs(run, run.outputs.path_of(fmt::format("{}{}", merged_name, extension_of(*target))), take, take);
  } else {
    run.for_each_due_input([&](Index input) {
      Job job(run, input);
      FolderSink sink = sink_for(job);
      job.walk(sink);
      job.finish();
    });
    run.finish_other_inputs();
  }
  if (with_previews) {
    gallery.write_page(run);
  }
  return run.conclude(target ? "nothing convertible was found" : "nothing to preview was found");
}

void require_one_file_fits(const Batch& batch, Target target) {
  const auto is_gltf = [](Target kind) { return kind == Target::glb || kind == Target::gltf; };
  if (batch.target && batch.target != target && !(is_gltf(target) && is_gltf(*batch.target))) {
    fail(Code::usage, "-o {} does not fit an output of {}", batch.output, extension_of(*batch.target));
  }
  if (batch.preview) {
    fail(Code::usage, "--preview needs a folder, but -o {} names a file", batch.output);
  }
}

void require_models_to_merge(const Batch& batch, Target target) {
  if (batch.merge && (is_for_images(target) || batch.options.only == AssetKind::images)) {
    fail(Code::usage, "--merge joins models, but this run writes only images");
  }
}

}  // namespace

Summary convert(const Batch& batch) {
  if (const auto target =
          kind_of_output(batch, std::array{Target::glb, Target::gltf, Target::obj, Target::png, Target::dds})) {
    require_one_file_fits(batch, *target);
    require_models_to_merge(batch, *target);
    return write_one_file(batch, *target, OneFile::converted);
  }
  require_models_to_merge(batch, batch.target.value_or(Target::glb));
  return write_folder(batch, batch.target.value_or(Target::glb), batch.preview);
}

Summary preview(const Batch& batch) {
  return kind_of_output(batch, std::array{Target::png}) ? write_one_file(batch, Target::png, OneFile::preview)
                                                        : write_folder(batch, std::nullopt, true);
}

}  // namespace ripkit
