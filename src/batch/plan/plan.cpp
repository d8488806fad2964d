#include "batch/plan/plan.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"
#include "io/standard_streams.hpp"

namespace ripkit {
namespace {

std::pair<std::string_view, std::string_view> path_key(const Input& input) { return {input.folder->real, input.name}; }

}  // namespace

Plan::Plan(const Batch& batch, const FileOpener& opener, bool set_parts_aside, std::string_view output_folder)
    : tree_(opener.tree),
      forced_(forced_format(batch.options.format)),
      inputs_(gather_inputs(batch, output_folder, tree_.listings(), folders_)),
      by_path_(inputs_.size()) {
  std::ranges::iota(by_path_, 0);
  std::ranges::sort(by_path_, {}, [&](Index i) { return path_key(inputs_[i]); });
  identify_inputs();
  add_other_files_read(batch);
  roles_ = set_parts_aside && inputs_.size() > 1 ? find_parts(*this, opener) : std::vector<PartRole>(inputs_.size());
}

KnownFile Plan::file_in(FileTree& tree, Index input) const {
  const Input& own = inputs_[input];
  KnownFile file{own.piped ? tree.file_in_memory(piped_.value()) : tree.file_on_disk(own.real_path(), own.size)};
  file.format = own.format;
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
    if (!guarded(faults, [&] { identify_input(input); })) {
      input.fault = std::make_shared<Error>(faults.messages().front().code, faults.messages().front().text);
    }
  });
}

void Plan::identify_input(Input& input) {
  if (input.piped) {
    piped_.emplace(input.real_path(), read_standard_input());
    input.size = piped_->size();
    // It has no date, so no output is known to be newer.
    input.modified = std::numeric_limits<FileTime>::max();
    input.format = identify(*piped_, forced_, input.named);
    return;
  }
  const FileInfo info = info_of(input.real_path());
  input.size = info.size;
  input.modified = info.modified;
  input.format = identify(file_source(input.real_path(), info.size), forced_, input.named);
  if (input.named || input.format != nullptr) {
    tree_.files_read().add(info.id);
  }
}

void Plan::add_other_files_read(const Batch& batch) {
  option_files_ = tree_.search_archives();
  const auto add = [&](const std::string& path) -> FileTime {
    if (path == standard_stream || type_of(path) != FileType::file) {
      return 0;
    }
    const FileInfo info = info_of(path);
    tree_.files_read().add(info.id);
    option_files_.push_back(join_path(real_path(parent_of(path)), last_part_of(path)));
    return info.modified;
  };
  for (const std::string& path : batch.also_read) {
    add(typed_path(path));
  }
  if (batch.options.palette) {
    options_modified_ = add(batch.options.palette->path());
  }
  for (const Source& animation : batch.options.animations) {
    options_modified_ = std::max(options_modified_, add(animation.path()));
  }
}

}  // namespace ripkit
