#include "batch/gallery.hpp"
#include "batch/one_file.hpp"
#include "io/system.hpp"

namespace ripkit {

Summary preview(const Batch& batch) {
  if (output_is_file_of(Target::png, batch)) {
    return write_one_file(batch, [&](Found& found, const std::string& name, Shared& /*shared*/, Delivery& delivery) {
      const Blob picture = picture_of(found, batch);
      delivery.overwrite(name, {&picture, 1});
    });
  }
  Run run(batch, Plan::Parts::as_asked, typed_path(batch.output));
  Gallery gallery(batch);
  run.for_each_delivery([&](Task& task, Delivery& delivery) {
    walk(task, run.shared(), [&](Found& found) { gallery.add(task, found, delivery); });
  });
  gallery.write_page(run);
  return run.conclude("nothing to preview was found");
}

}  // namespace ripkit
