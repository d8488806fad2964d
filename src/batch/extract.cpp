#include <ranges>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/named_output.hpp"
#include "batch/naming.hpp"
#include "batch/run.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Packed, unpacked, and what a decoder holds in between.
constexpr std::uint64_t unpacking_bytes_per_byte = 3;

class Extractor {
 public:
  Extractor(const Batch& batch, Shared& shared, Task& task, Delivery& delivery)
      : batch_(batch), shared_(shared), task_(task), delivery_(delivery) {}

  void run() {
    if (task_.input.format->unpack != nullptr) {
      whole_input_.emplace(input_budget(),
                           size_in_memory(task_.input.source(), task_.input.format) * unpacking_bytes_per_byte);
    }
    Context context{task_.input.source(), batch_.options, task_.companions, task_.diagnostics};
    const Format* format = unwrap(context, task_.input.format, forced_format(batch_.options));
    if (format != nullptr && format->list != nullptr) {
      task_.result.format = format;
      write_all(format->list(context));
    } else if (task_.input.format->unpack != nullptr) {
      write_all({{task_.input.name, [&] { return context.source; }}});
    } else {
      task_.result.format = nullptr;
      if (task_.input.named) {
        task_.diagnostics.note(Code::foreign, "is not an archive; `ripkit convert` converts it");
      }
    }
  }

 private:
  void write_all(const std::vector<Member>& members) {
    check_limit(members.size(), limits::members, "members");
    if (members.empty()) {
      task_.diagnostics.warn(Code::empty, "holds no members");
    }
    const std::string folder = folder_for(task_.input.stem());
    Namer namer;
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const Member& member : members) {
      names.push_back(join_path(folder, namer.claim_path(member.name)));
    }
    std::vector<Diagnostics> faults(members.size());
    parallel_for(members.size(), [&](Index i) {
      shared_.throw_if_stopped();
      if (batch_.options.select.empty() || shared_.selects(members[i].name)) {
        guarded(faults[i], [&] { write(members[i], names[i], faults[i]); });
      }
    });
    for (const auto& [member, fault] : std::views::zip(members, faults)) {
      task_.diagnostics.merge(fault, member.name);
    }
  }

  void write(const Member& member, const std::string& name, Diagnostics& diagnostics) {
    const Source stored = member.open();
    const Format* format = detect(stored);
    std::optional<MemoryBudget::Lease> lease;
    if (!whole_input_) {
      const std::uint64_t size = std::min(size_in_memory(stored, format), limits::file_bytes);
      lease.emplace(input_budget(), size * unpacking_bytes_per_byte);
    }
    Context context{stored, batch_.options, task_.companions, diagnostics};
    // A member that cannot be unpacked is an error, and is still written as it is stored.
    const bool unpacked = guarded(diagnostics, [&] { unwrap(context, format); });
    const Source& content = unpacked ? context.source : stored;
    if (task_.resume(batch_, delivery_).keeps(name, content.size())) {
      delivery_.keep({name});
    } else {
      delivery_.write({name, content});
    }
  }

  const Batch& batch_;
  Shared& shared_;
  Task& task_;
  Delivery& delivery_;
  /// Held if the input had to be unpacked. It then covers the members too.
  std::optional<MemoryBudget::Lease> whole_input_;
};

}  // namespace

Summary extract(const Batch& batch) {
  kind_of_output(batch, {});
  Run run(batch, Plan::Parts::included, typed_path(batch.output));
  run.for_each_delivery([&](Task& task, Delivery& delivery) { Extractor(batch, run.shared(), task, delivery).run(); });
  return run.conclude("no archive was found");
}

}  // namespace ripkit
