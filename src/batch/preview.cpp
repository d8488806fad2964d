#include "batch/gallery.hpp"
#include "batch/idle_options.hpp"
#include "batch/named_output.hpp"
#include "batch/one_file.hpp"
#include "io/system.hpp"

namespace ripkit {

Summary preview(const Batch& batch) {
  if (kind_of_output(batch, std::array{Target::png})) {
    return write_one_file(batch, Target::png, [&](Found& found, const std::string& name, auto&&...) {
      found.diagnostics.mark_applied(preview_options);
      return std::vector{Output{name, picture_of(found, batch)}};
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
