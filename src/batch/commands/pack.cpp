// `pack`: finds the edits to each input, rebuilds the files that they touch, reads those back, and writes them.
#include <algorithm>
#include <deque>
#include <ranges>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/pack/edit_finder.hpp"
#include "batch/pack/read_back.hpp"
#include "batch/pack/rebuild.hpp"
#include "batch/pack/unmatched.hpp"
#include "batch/run/named_output.hpp"
#include "batch/run/verdict.hpp"
#include "io/paths.hpp"
#include "io/standard_streams.hpp"

namespace ripkit {
namespace {

struct Original {
  Original(Run& run, Index position) : job(run, position) {}

  bool has_failed() const { return status_from(job.diagnostics.messages(), job.run.batch) == Status::failed; }

  Job job;
  Changes changes;
  /// The real paths of the files that its edits change: its own, or companions.
  std::set<std::string> files;
  /// Perhaps for the edits of another, which uses it.
  bool is_written = false;
};

/// Originals whose edits change the same files. These are written all or none.
struct Group {
  std::vector<Original*> originals;
  std::set<std::string> files;
};

std::string below(std::string_view path, std::string_view folder) {
  return std::string(path.substr(folder.size() + (folder.ends_with('/') ? 0 : 1)));
}

class Packer {
 public:
  Packer(Run& run, const std::string& edited)
      : run_(run), edited_name_(edited), edited_(typed_path(edited), typed_path(run.batch.output), run.files) {
    for (Index i = 0; i < run.size(); ++i) {
      Original& original = originals_.emplace_back(run, i);
      by_path_.emplace(original.job.input.real_path(), &original);
    }
  }

  void run() {
    parallel_for(originals_.size(), [&](Index i) { find_edits(originals_[i]); });
    const std::vector<Group> groups = group_originals();
    parallel_for(groups.size(), [&](Index i) { write_or_fail(groups[i]); });
    // One that has failed may have had edits for the others' files.
    const bool knows_all_edits = std::ranges::none_of(originals_, &Original::has_failed);
    for (Original& original : originals_) {
      if (knows_all_edits) {
        note_earlier_output(original);
      }
      original.job.finish(original.is_written ? Status::part : Status::unchanged);
    }
    warn_of_unmatched();
  }

 private:
  void find_edits(Original& original) {
    Job& job = original.job;
    if (is_among_the_edits(job.input)) {
      job.result.format = nullptr;
      return;
    }
    EditFinder finder(edited_, run_.batch.options.scale, spool_);
    if (!job.is_due() || !finder.wants(job.input.stem())) {
      return;
    }
    job.walk(finder);
    // Compression around a foreign file has nothing to convert, but it can be packed.
    if (job.result.format == nullptr) {
      job.result.format = job.input.format;
    }
    job.diagnostics.keep_if(is_damage);
    job.diagnostics.merge(finder.messages());
    original.changes = std::move(finder.changes());
    guarded(job.diagnostics, [&] {
      for (const Patch& patch : original.changes.patches) {
        original.files.insert(disk_file_of(patch.old.file));
      }
    });
  }

  /// For a folder of edits inside the game's.
  bool is_among_the_edits(const Input& input) const {
    return !input.named && lies_in(input.real_path(), edited_.real()) &&
           !lies_in(run_.plan.root().real, edited_.real());
  }

  std::vector<Group> group_originals() {
    std::map<std::string, std::vector<Original*>> editors;
    for (Original& original : originals_) {
      for (const std::string& file : original.files) {
        editors[file].push_back(&original);
      }
    }
    std::vector<Group> groups;
    while (!editors.empty()) {
      Group& group = groups.emplace_back();
      for (std::vector pending{editors.begin()->first}; !pending.empty();) {
        const auto next = editors.extract(pending.back());
        pending.pop_back();
        if (next.empty()) {
          continue;
        }
        group.files.insert(next.key());
        for (Original* original : next.mapped()) {
          if (!std::ranges::contains(group.originals, original)) {
            group.originals.push_back(original);
            pending.append_range(original->files);
          }
        }
      }
    }
    return groups;
  }

  void write_or_fail(const Group& group) {
    Diagnostics faults;
    guarded(faults, [&] { write(group); });
    for (Original* original : group.originals) {
      if (!original->has_failed()) {
        original->job.diagnostics.merge(faults);
      }
    }
  }

  void write(const Group& group) {
    require_none_failed(group);
    std::vector<Patch> patches;
    std::vector<Extent> edited_pictures;
    for (const Original* original : group.originals) {
      patches.append_range(original->changes.patches);
      edited_pictures.append_range(original->changes.edited_pictures);
    }
    const Rebuilder rebuilder(std::move(patches), spool_);
    StandIns rebuilt;
    for (const std::string& path : group.files) {
      const Source file = file_source(path, info_of(path).size);
      const auto input = by_path_.find(path);
      const Format* format = input != by_path_.end() ? input->second->job.input.format : detect(file);
      if (const auto changed = rebuilder.rebuild(file, format, group.originals.front()->job.diagnostics)) {
        rebuilt.emplace(path, *changed);
      }
    }
    FileTree tree(run_.batch.options.search, run_.files.listings(), rebuilt);
    for (Original* original : group.originals) {
      read_back(original->job, original->changes.expected, edited_pictures, tree);
    }
    require_none_failed(group);
    run_.context.throw_if_stopped();
    deliver(rebuilt, group);
  }

  /// The files of one folder go together.
  void deliver(const StandIns& rebuilt, const Group& group) {
    std::map<std::string, std::vector<Output>> by_folder;
    for (const auto& [path, source] : rebuilt) {
      const std::string name = output_name_of(path);
      by_folder[std::string(parent_of(name))].emplace_back(name, source);
    }
    for (const std::vector<Output>& files : std::views::values(by_folder)) {
      group.originals.front()->job.delivery.write(files);
    }
    for (const std::string& path : std::views::keys(rebuilt)) {
      if (const auto input = by_path_.find(path); input != by_path_.end()) {
        input->second->is_written = true;
      }
    }
  }

  static void require_none_failed(const Group& group) {
    if (const auto failed = std::ranges::find_if(group.originals, &Original::has_failed);
        failed != group.originals.end()) {
      fail(Code::clash, "is not written, because it shares a file with {}, which has failed",
           (*failed)->job.result.path);
    }
  }

  /// As the game calls it, where `convert` might choose another name.
  std::string output_name_of(const std::string& path) const {
    const InputFolder& root = run_.plan.root();
    if (const auto input = by_path_.find(path); input != by_path_.end()) {
      return below(absolute_path(input->second->job.input.shown_path()), absolute_path(root.shown));
    }
    if (!lies_in(path, root.real)) {
      fail(Code::usage,
           "the edits change {}, outside the folder that OUT mirrors; give convert and pack a --root that holds it",
           path);
    }
    return below(path, root.real);
  }

  /// An edit that has been undone would otherwise stay in the mod unnoticed.
  void note_earlier_output(Original& original) const {
    Job& job = original.job;
    if (original.is_written || job.result.format == nullptr) {
      return;
    }
    const std::string path = run_.outputs.path_of(output_name_of(job.input.real_path()));
    if (type_of(path) == FileType::file && real_path(path) != real_path(job.input.real_path())) {
      job.diagnostics.note(Code::left_out,
                           fmt::format("has no edits, but {} is still there; delete it if it is out of date", path));
    }
  }

  void warn_of_unmatched() {
    std::vector<std::string> names = edited_.unmatched();
    // The originals may lie among the edits.
    std::erase_if(names, [&](const std::string& name) {
      const auto input = by_path_.find(join_path(edited_.real(), name));
      return input != by_path_.end() && input->second->job.result.format != nullptr;
    });
    if (!names.empty() && !run_.context.is_stopped()) {
      run_.add_result(edited_name_, warnings_for_unmatched(names, run_, spool_));
    }
  }

  Run& run_;
  std::string edited_name_;
  EditedFolder edited_;
  Spool spool_{run_.outputs};
  std::deque<Original> originals_;
  /// By real path.
  std::map<std::string, Original*> by_path_;
};

/// `-o new.qfs` would otherwise make a folder of that name.
void require_folder_as_output(const Batch& batch) {
  const std::string output = typed_path(batch.output);
  const std::string_view extension = file_extension(output);
  const auto is_file_of_that_kind = [&](const std::string& input) {
    return equal_ignoring_case(file_extension(input), extension) && type_of(typed_path(input)) == FileType::file;
  };
  if (!extension.empty() && type_of(output) != FileType::folder &&
      std::ranges::any_of(batch.inputs, is_file_of_that_kind)) {
    fail(Code::usage,
         "-o {}: pack keeps the names of the originals; give a folder (one of that name needs a closing slash)",
         batch.output);
  }
}

}  // namespace

Summary pack(const Batch& batch, const std::string& edited) {
  kind_of_output(batch, {});
  require_folder_as_output(batch);
  if (std::ranges::contains(batch.inputs, standard_stream)) {
    fail(Code::usage, "pack needs its originals as files, and cannot take standard input");
  }
  Run run(batch, Run::Parts::included, typed_path(batch.output));
  run.context.takes_every_member = true;
  if (run.size() > 0) {
    Packer(run, edited).run();
  }
  return run.conclude("nothing that ripkit knows was found", /*can_resume=*/false);
}

}  // namespace ripkit
