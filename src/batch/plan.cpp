#include "batch/plan.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/opening.hpp"
#include "io/files.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

std::pair<std::string_view, std::string_view> path_key(const Input& input) { return {input.folder->real, input.name}; }

}  // namespace

Source Input::source() const { return file_source(real_path(), size); }

std::vector<std::string> search_folders(const Options& options) {
  std::vector<std::string> folders;
  for (const std::string& folder : options.search) {
    if (type_of(typed_path(folder)) != FileType::folder) {
      fail(Code::usage, "--search {}: no such folder", folder);
    }
    folders.push_back(real_path(typed_path(folder)));
  }
  return folders;
}

Plan::Plan(const Batch& batch, Parts parts, std::string_view output_folder)
    : options_(batch.options),
      disk_{search_folders(batch.options)},
      inputs_(gather_inputs(batch, output_folder, disk_.cache, folders_)),
      by_path_(inputs_.size()) {
  std::ranges::iota(by_path_, 0);
  std::ranges::sort(by_path_, {}, [&](Index i) { return path_key(inputs_[i]); });
  forced_format(batch.options);
  identify(batch);
  if (parts == Parts::as_asked && !batch.parts && inputs_.size() > 1) {
    std::call_once(parts_found_, [&] { set_parts_aside(); });
  }
}

std::vector<Index> Plan::heavy_first() const {
  const auto weight = [](const Input& input) {
    return input.format != nullptr && input.owner == nullptr ? input.size + input.part_bytes : 0;
  };
  const std::uint64_t total =
      std::ranges::fold_left(inputs_ | std::views::transform(weight), std::uint64_t{0}, std::plus());
  std::vector<Index> order(inputs_.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_partition(order, [&](Index i) { return weight(inputs_[i]) > total / 16; });
  return order;
}

bool Plan::reads(FileId file) const {
  // An input that has not had its turn yet may need the file.
  std::call_once(parts_found_, [&] { find_parts(); });
  return disk_.read.contains(file);
}

std::optional<Index> Plan::find(std::string_view real_path) const {
  const std::string_view folder = parent_of(real_path);
  const std::pair key(folder, last_part_of(real_path));
  const auto found = std::ranges::lower_bound(by_path_, key, {}, [&](Index i) { return path_key(inputs_[i]); });
  return found != by_path_.end() && path_key(inputs_[*found]) == key ? std::optional(*found) : std::nullopt;
}

void Plan::identify(const Batch& batch) {
  parallel_for(inputs_.size(), [&](Index i) {
    Input& input = inputs_[i];
    if (input.fault || input.dangling) {
      return;
    }
    try {
      const FileInfo info = info_of(input.real_path());
      input.size = info.size;
      input.modified = info.modified;
      input.format = identify_input(input.source(), options_);
      if (input.named || input.format != nullptr) {
        disk_.read.add(info.id);
      }
    } catch (const Error& error) {
      input.fault = std::make_shared<Error>(error);
    }
  });
  std::vector<std::string> others = batch.also_read;
  if (options_.palette) {
    others.push_back(options_.palette->path());
  }
  for (const std::string& path : others) {
    if (type_of(path) == FileType::file) {
      disk_.read.add(info_of(path).id);
    }
  }
}

std::vector<std::vector<Source>> Plan::find_parts() const {
  std::vector<std::vector<Source>> parts(inputs_.size());
  parallel_for(inputs_.size(), [&](Index i) {
    const Input& input = inputs_[i];
    if (input.format != nullptr && input.format->parts != nullptr) {
      const DiskCompanions companions = companions_of(input);
      Diagnostics reported_when_converted;
      Context context{input.source(), options_, companions, reported_when_converted};
      guarded(reported_when_converted, [&] { parts[i] = input.format->parts(context); });
    }
  });
  return parts;
}

void Plan::set_parts_aside() {
  std::vector<std::vector<Index>> uses(inputs_.size());
  for (auto&& [input, parts, used] : std::views::zip(inputs_, find_parts(), uses)) {
    for (const Source& part : parts) {
      input.part_bytes += part.size();
      if (const std::optional<Index> found = find(part.path()); found && inputs_[*found].format != nullptr) {
        used.push_back(*found);
      }
    }
  }

  std::vector<bool> used(inputs_.size());
  for (const std::vector<Index>& parts : uses) {
    for (const Index part : parts) {
      used[part] = true;
    }
  }
  std::vector<bool> converted(inputs_.size());
  for (Index i = 0; i < inputs_.size(); ++i) {
    converted[i] = !used[i] || std::ranges::contains(uses[i], i);
  }
  const auto claim_parts_of = [&](Index owner) {
    for (std::vector<Index> pending = uses[owner]; !pending.empty();) {
      const Index part = pending.back();
      pending.pop_back();
      if (!converted[part] && inputs_[part].owner == nullptr) {
        inputs_[part].owner = &inputs_[owner];
        pending.append_range(uses[part]);
      }
    }
  };
  for (Index i = 0; i < inputs_.size(); ++i) {
    if (converted[i]) {
      claim_parts_of(i);
    }
  }
  // Of files that only use one another, the first is converted.
  for (Index i = 0; i < inputs_.size(); ++i) {
    if (!converted[i] && inputs_[i].owner == nullptr && !uses[i].empty()) {
      converted[i] = true;
      claim_parts_of(i);
    }
  }
}

}  // namespace ripkit
