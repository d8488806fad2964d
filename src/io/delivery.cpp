#include "io/delivery.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"

namespace ripkit {

Delivery::~Delivery() {
  if (stage_ && !stage_->empty()) {
    discard(*stage_);
  }
}

void Delivery::write(std::span<const Output> files, NamedBy main_named_by) {
  for (const Output& file : files) {
    claim(file.name);
  }
  const std::string& main = files.back().name;
  const bool staged = within(path_of(main), [&] { return prepare_stage(main); });
  if (staged) {
    write_staged(files);
  } else {
    tree_.write(files, main_named_by);
  }
  const std::scoped_lock lock(mutex_);
  names_.append_range(files | std::views::transform(&Output::name));
  if (staged) {
    staged_sets_.emplace_back(names_.size() - files.size(), files.size());
  }
}

void Delivery::keep(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    claim(name);
  }
  has_kept_ = true;
  tree_.counts().kept += names.size();
  const std::scoped_lock lock(mutex_);
  names_.append_range(names);
}

std::vector<std::string> Delivery::finish() {
  if (!staged_sets_.empty()) {
    if (within(path_of(own_folder_), [&] { return rename_if_free(*stage_, path_of(own_folder_)); })) {
      tree_.counts().written += std::ranges::fold_left(std::views::values(staged_sets_), std::size_t{0}, std::plus());
      stage_.reset();
    } else {
      merge_stage();
    }
  }
  std::ranges::sort(names_);
  return names_ | std::views::transform([&](const std::string& name) { return path_of(name); }) |
         std::ranges::to<std::vector>();
}

void Delivery::claim(const std::string& name) {
  if (const std::string* other = tree_.claim(name, owner_)) {
    fail(Code::clash, "{} would be written by both {} and {}; rename one", path_of(name), *other, owner_);
  }
}

bool Delivery::prepare_stage(const std::string& name) {
  if (tree_.dry_run() || name == own_folder_ || !lies_in(name, own_folder_)) {
    return false;
  }
  const std::scoped_lock lock(mutex_);
  if (!stage_) {
    stage_ = is_taken(path_of(own_folder_)) ? "" : tree_.make_stage(own_folder_);
    stage_folders_.insert(*stage_);
  }
  if (stage_->empty()) {
    return false;
  }
  if (const std::string path = staged_path(name); !stage_folders_.contains(parent_of(path))) {
    if (const std::error_code fault = make_folders(parent_of(path))) {
      fail_io("write", fault);
    }
    stage_folders_.emplace(parent_of(path));
  }
  return true;
}

std::string Delivery::staged_path(const std::string& name) const { return *stage_ + name.substr(own_folder_.size()); }

void Delivery::write_staged(std::span<const Output> files) {
  std::vector<Temporary> written(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    within(path_of(files[i].name), [&] {
      std::string path = staged_path(files[i].name);
      if (!write_new_file(path, files[i].content)) {
        fail(Code::clash, "a folder of the same input has this name");
      }
      written[i] = Temporary(std::move(path));
    });
  });
  std::ranges::for_each(written, &Temporary::release);
}

/// For when another run has made the folder meanwhile.
void Delivery::merge_stage() {
  for (const auto& [first, count] : staged_sets_) {
    std::vector<Output> files;
    for (const std::string& name : std::span(names_).subspan(first, count)) {
      files.emplace_back(name, file_source(staged_path(name), info_of(staged_path(name)).size));
    }
    tree_.write(files);
  }
}

}  // namespace ripkit
