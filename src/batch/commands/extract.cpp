#include <ranges>

#include "base/attempt.hpp"
#include "base/damage.hpp"
#include "batch/plan/naming.hpp"
#include "batch/run/input_memory.hpp"
#include "batch/run/named_output.hpp"
#include "batch/run/run.hpp"
#include "files/unpack.hpp"

namespace ripkit {
namespace {

/// Packed, unpacked, and what a decoder holds in between.
constexpr std::uint64_t unpacking_bytes_per_byte = 3;

class Extractor {
 public:
  explicit Extractor(Job& job) : job_(job), context_(job.run.context) {}

  void run() {
    context_.throw_if_stopped();
    const KnownFile input = job_.run.plan.file_of(job_.index);
    const bool is_compressed = reader_as<Decompressor>(input.format) != nullptr;
    if (is_compressed) {
      whole_input_.emplace(input_budget(), size_in_memory(input.source, input.format) * unpacking_bytes_per_byte);
    }
    const Unpacked plain = unpack({input.source, input.format}, job_.diagnostics, {}, input.forced);
    if (const ArchiveReader* reader = reader_as<ArchiveReader>(plain.format);
        reader != nullptr && reader->holds_files) {
      job_.result.format = plain.format;
      const TreeCompanions companions(input.homes, context_.tree, false);
      const std::vector<Member> members =
          reader->read({plain.source, job_.diagnostics})->members({companions, job_.diagnostics});
      job_.note_reads(companions.found().on_disk);
      write_all(members, job_.resume(companions.newest()));
    } else if (is_compressed) {
      write_all({Member{job_.input.name, [&] { return plain.source; }}}, job_.resume(0));
    } else {
      job_.result.format = nullptr;
      if (job_.input.named) {
        job_.diagnostics.note(Code::foreign, "is not an archive; `ripkit convert` converts it");
      }
    }
  }

 private:
  void write_all(const std::vector<Member>& members, const Resume& resume) {
    check_limit(members.size(), limits::members, "members");
    if (members.empty()) {
      job_.diagnostics.warn(Code::empty, "holds no members");
    }
    const std::vector<std::string> names = output_paths(members, folder_for(job_.input.stem()));
    std::vector<Diagnostics> faults(members.size());
    parallel_for(members.size(), [&](Index i) {
      context_.throw_if_stopped();
      if (context_.filter.takes(members[i].name)) {
        guarded(faults[i], [&] { write(members[i], names[i], resume, faults[i]); });
      }
    });
    for (const auto& [member, fault] : std::views::zip(members, faults)) {
      job_.diagnostics.merge(fault, member.name);
    }
  }

  void write(const Member& member, const std::string& name, const Resume& resume, Diagnostics& diagnostics) {
    Source content = member.open();
    const Format* format = detect(content);
    std::optional<MemoryBudget::Lease> lease;
    if (!whole_input_) {
      lease.emplace(input_budget(),
                    std::min(size_in_memory(content, format), limits::file_bytes) * unpacking_bytes_per_byte);
    }
    // A member that cannot be unpacked is an error, and is still written as it is stored.
    guarded(diagnostics, [&] { content = unpack({content, format}, diagnostics).source; });
    if (resume.keeps(name, content.size())) {
      job_.delivery.keep({name});
    } else {
      job_.delivery.write({name, content});
    }
  }

  Job& job_;
  WalkContext& context_;
  /// Held if the input had to be unpacked. It then covers the members too.
  std::optional<MemoryBudget::Lease> whole_input_;
};

}  // namespace

Summary extract(const Batch& batch) {
  kind_of_output(batch, {});
  Run run(batch, Run::Parts::included, typed_path(batch.output));
  const std::vector<Index> order = run.plan.heavy_first();
  parallel_for(run.size(), [&](Index turn) {
    Job job(run, order[turn]);
    if (job.is_due()) {
      guarded(job.diagnostics,
              [&] { blame_if_empty(run.plan.file_of(job.index).source, [&] { Extractor(job).run(); }); });
    }
    job.finish();
  });
  return run.conclude("no archive was found");
}

}  // namespace ripkit
