#include "batch/run/resume.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "export/written_files.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"

namespace ripkit {

std::vector<std::string> Resume::files_of(const std::string& name) const {
  // A side file that a later run found identical keeps its date, so only the main file's counts.
  const std::optional<FileInfo> info = info_of_output(name);
  std::set<std::string> names;
  if (!info || info->modified < newest_read_ || !add_if_whole(name, std::nullopt, names)) {
    return {};
  }
  return std::ranges::to<std::vector>(names);
}

bool Resume::confirms(std::span<const Output> files) const {
  return std::ranges::all_of(
      files, [&](const Output& file) { return file.content.equals_file(delivery_->path_of(file.name)); });
}

bool Resume::keeps(const std::string& name, std::uint64_t size) const {
  const std::optional<FileInfo> info = info_of_output(name);
  return info && info->modified >= newest_read_ && info->size == size;
}

std::optional<FileInfo> Resume::info_of_output(const std::string& name) const {
  if (delivery_ == nullptr || type_of(delivery_->path_of(name)) != FileType::file) {
    return std::nullopt;
  }
  return info_of(delivery_->path_of(name));
}

bool Resume::add_if_whole(const std::string& name, std::optional<std::uint64_t> size,
                          std::set<std::string>& names) const {
  if (!names.insert(name).second) {
    return true;
  }
  const std::optional<FileInfo> info = info_of_output(name);
  if (!info || size) {
    return info && info->size == size;
  }
  const auto sides =
      attempt([&] { return side_files_of(file_source(delivery_->path_of(name), info->size)); }).value_or(std::nullopt);
  return sides && std::ranges::all_of(*sides, [&](const SideFile& side) {
           return side.name.find_first_of("/\\") == std::string::npos &&
                  add_if_whole(join_path(parent_of(name), side.name), side.size, names);
         });
}

}  // namespace ripkit
