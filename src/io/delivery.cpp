#include "io/delivery.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {

Delivery::~Delivery() {
  if (stage_ && !stage_->empty()) {
    discard(*stage_);
  }
}

void Delivery::write(const std::string& name, std::span<const Blob> pieces) {
  claim(name);
  within(tree_.path_of(name), [&] {
    const std::optional<std::string> staged = staged_path(name);
    if (!staged) {
      tree_.write(name, pieces);
    } else if (!write_new_file(*staged, pieces)) {
      fail(Code::clash, "a folder of the same input has this name");
    }
  });
  record(name);
}

void Delivery::overwrite(const std::string& name, std::span<const Blob> pieces) {
  claim(name);
  within(tree_.path_of(name), [&] { tree_.overwrite(name, pieces); });
  record(name);
}

bool Delivery::keep_existing(const std::string& name) {
  if (type_of(tree_.path_of(name)) != FileType::file) {
    return false;
  }
  claim(name);
  record(name);
  ++tree_.counts().kept;
  return true;
}

std::vector<std::string> Delivery::finish() {
  std::ranges::sort(names_);
  const auto is_staged = [&](const std::string& name) { return name != own_folder_ && lies_in(name, own_folder_); };
  const std::size_t staged = stage_ && !stage_->empty() ? std::ranges::count_if(names_, is_staged) : 0;
  if (staged > 0) {
    within(tree_.path_of(own_folder_), [&] {
      if (rename_if_free(*stage_, tree_.path_of(own_folder_))) {
        tree_.counts().written += staged;
        stage_.reset();
        return;
      }
      for (const std::string& name : names_) {  // another run has made the folder meanwhile
        if (is_staged(name)) {
          tree_.adopt(*stage_ + name.substr(own_folder_.size()), name);
        }
      }
    });
  }
  return names_ | std::views::transform([&](const std::string& name) { return tree_.path_of(name); }) |
         std::ranges::to<std::vector>();
}

void Delivery::claim(const std::string& name) {
  if (const std::string* other = tree_.claim(name, owner_)) {
    fail(Code::clash, "{} would be written by both {} and {}; rename one", tree_.path_of(name), *other, owner_);
  }
}

void Delivery::record(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  names_.push_back(name);
}

std::optional<std::string> Delivery::staged_path(const std::string& name) {
  if (tree_.dry_run() || name == own_folder_ || !lies_in(name, own_folder_)) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  if (!stage_) {
    stage_ = is_taken(tree_.path_of(own_folder_)) ? "" : tree_.make_stage(own_folder_);
    stage_folders_.insert(*stage_);
  }
  if (stage_->empty()) {
    return std::nullopt;
  }
  std::string path = *stage_ + name.substr(own_folder_.size());
  if (!stage_folders_.contains(parent_of(path))) {
    if (const std::error_code fault = make_folders(parent_of(path))) {
      fail_io("write", fault);
    }
    stage_folders_.emplace(parent_of(path));
  }
  return path;
}

}  // namespace ripkit
