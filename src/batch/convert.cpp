#include "base/fail.hpp"
#include "batch/asset_writer.hpp"
#include "batch/gallery.hpp"
#include "batch/named_output.hpp"
#include "batch/one_file.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

Summary convert_to_file(const Batch& batch, Target target) {
  const auto is_gltf = [](Target kind) { return kind == Target::glb || kind == Target::gltf; };
  if (batch.target && batch.target != target && !(is_gltf(target) && is_gltf(*batch.target))) {
    fail(Code::usage, "-o {} does not fit an output of {}", batch.output, extension_of(*batch.target));
  }
  if (batch.preview) {
    fail(Code::usage, "--preview needs a folder, but -o {} names a file", batch.output);
  }
  ImageEncoder encoder(batch.compression);
  return write_one_file(
      batch, target, [&](Found& found, const std::string& name, Run& run, Task& task, Delivery& delivery) {
        return AssetWriter(batch, target, run.shared(), encoder, task, delivery).export_as(found, name);
      });
}

}  // namespace

Summary convert(const Batch& batch) {
  if (const auto target = kind_of_output(batch, std::array{Target::glb, Target::gltf, Target::obj, Target::png})) {
    return convert_to_file(batch, *target);
  }
  Run run(batch, Plan::Parts::as_asked, typed_path(batch.output));
  ImageEncoder encoder(batch.compression);
  Gallery gallery(batch);
  run.for_each_delivery([&](Task& task, Delivery& delivery) {
    AssetWriter writer(batch, batch.target.value_or(Target::glb), run.shared(), encoder, task, delivery);
    walk(task, run.shared(), [&](Found& found) {
      if (batch.preview) {
        gallery.add(task, found, delivery, [&] { return writer.write(found); });
      } else {
        writer.write(found);
      }
    });
  });
  if (batch.preview) {
    gallery.write_page(run);
  }
  return run.conclude("nothing convertible was found");
}

}  // namespace ripkit
