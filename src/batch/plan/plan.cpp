#include "batch/plan/plan.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "batch/plan/selections.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

std::pair<std::string_view, std::string_view> path_key(const Input& input) { return {input.folder->real, input.name}; }

}  // namespace

Plan::Plan(const Batch& batch, FileTree& tree, bool set_parts_aside, std::string_view output_folder)
    : tree_(tree),
      forced_(forced_format(batch.options.format)),
      many_builds_(asks_for_many_builds(batch.options)),
      inputs_(gather_inputs(batch, output_folder, tree.listings(), folders_)),
      by_path_(inputs_.size()) {
  std::ranges::iota(by_path_, 0);
  std::ranges::sort(by_path_, {}, [&](Index i) { return path_key(inputs_[i]); });
  identify_inputs();
  add_other_files_read(batch);
  roles_ = set_parts_aside && inputs_.size() > 1 ? find_parts(*this) : std::vector<PartRole>(inputs_.size());
}

KnownFile Plan::file_in(FileTree& tree, Index input) const {
  KnownFile file{tree.file_on_disk(inputs_[input].real_path(), inputs_[input].size)};
  file.format = inputs_[input].format;
  file.forced = forced_;
  return file;
}

std::vector<Index> Plan::heavy_first() const {
  const auto weight = [&](Index i) { return is_due(i) ? inputs_[i].size + roles_[i].part_bytes : 0; };
  std::vector<Index> order(inputs_.size());
  std::ranges::iota(order, 0);
  const std::uint64_t total =
      std::ranges::fold_left(order | std::views::transform(weight), std::uint64_t{0}, std::plus());
  std::ranges::stable_partition(order, [&](Index i) { return weight(i) > total / 16; });
  return order;
}

bool Plan::reads(FileId file) const {
  // An input that has not had its turn yet may need the file. Linking finds that out, and few runs have to ask.
  const auto link = [&](Index i) {
    if (reader_as<DocumentReader>(inputs_[i].format) != nullptr) {
      const OpenedFile linked(file_of(i), tree_, /*many_builds=*/false);
    } else {
      open(i);
    }
  };
  std::call_once(all_linked_, [&] { parallel_for(inputs_.size(), link); });
  return tree_.files_read().contains(file);
}

std::unique_ptr<OpenedFile> Plan::open(Index input) const {
  if (inputs_[input].format == nullptr) {
    return nullptr;
  }
  const KnownFile file = file_of(input);
  return file.may_have_parts() ? std::make_unique<OpenedFile>(file, tree_, many_builds_) : nullptr;
}

std::optional<Index> Plan::position_of(const Source& part) const {
  const std::pair key(parent_of(part.path()), last_part_of(part.path()));
  const auto found = std::ranges::lower_bound(by_path_, key, {}, [&](Index i) { return path_key(inputs_[i]); });
  const bool is_input = found != by_path_.end() && path_key(inputs_[*found]) == key;
  return is_input && inputs_[*found].format != nullptr ? std::optional(*found) : std::nullopt;
}

void Plan::identify_inputs() {
  parallel_for(inputs_.size(), [&](Index i) {
    Input& input = inputs_[i];
    if (input.fault || input.dangling) {
      return;
    }
    Diagnostics faults;
    const bool readable = guarded(faults, [&] {
      const FileInfo info = info_of(input.real_path());
      input.size = info.size;
      input.modified = info.modified;
      input.format = identify(file_source(input.real_path(), info.size), forced_, input.named);
      if (input.named || input.format != nullptr) {
        tree_.files_read().add(info.id);
      }
    });
    if (!readable) {
      input.fault = std::make_shared<Error>(faults.messages().front().code, faults.messages().front().text);
    }
  });
}

void Plan::add_other_files_read(const Batch& batch) {
  const auto add = [&](const std::string& path) {
    const FileInfo info = type_of(path) == FileType::file ? info_of(path) : FileInfo{};
    tree_.files_read().add(info.id);
    return info.modified;
  };
  std::ranges::for_each(batch.also_read, add);
  if (batch.options.palette) {
    options_modified_ = add(batch.options.palette->path());
  }
  for (const Source& animation : batch.options.animations) {
    options_modified_ = std::max(options_modified_, add(animation.path()));
  }
}

}  // namespace ripkit
