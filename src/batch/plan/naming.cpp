#include "batch/plan/naming.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "files/folder.hpp"
#include "io/paths.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Equal for names whose folders or side files would be equal.
std::string twin_key(std::string_view legal) {
  std::string key = plain_word(lower_case(legal));
  std::ranges::replace(key, '.', '_');
  return key;
}

/// Deeper folders become part of the file's name, which keeps the path within what a system takes.
std::vector<std::string_view> shallow_steps_of(std::string_view path) {
  std::vector<std::string_view> steps = steps_of(path);
  if (steps.size() > limits::nesting) {
    steps.resize(limits::nesting);
    steps.back() = path.substr(steps.back().data() - path.data());
  }
  return steps.empty() ? std::vector<std::string_view>{""} : steps;
}

}  // namespace

std::string folder_for(std::string stem) {
  if (const std::size_t length = file_extension(stem).size(); length > 0) {
    stem[stem.size() - length] = '_';
  }
  return stem;
}

OutputNames::OutputNames() : unique_(twin_key) {}

std::string OutputNames::claim(std::string_view name) {
  const std::string legal = legal_name(name);
  return unique_.claim(file_stem(legal), file_extension(legal));
}

std::vector<std::string> output_paths(const std::vector<Member>& members, const std::string& folder) {
  std::unordered_map<std::string, OutputNames> names_in;
  // By the output path of the parent, and the lower-case name in the archive.
  std::unordered_map<std::string, std::string> subfolders;
  std::vector<std::string> paths;
  for (const Member& member : members) {
    const std::vector<std::string_view> steps = shallow_steps_of(member.name);
    std::string parent = folder;
    for (const std::string_view step : std::span(steps).first(steps.size() - 1)) {
      const auto [known, is_new] = subfolders.try_emplace(join_path(parent, lower_case(step)));
      if (is_new) {
        known->second = join_path(parent, names_in[parent].claim(step));
      }
      parent = known->second;
    }
    paths.push_back(join_path(parent, names_in[parent].claim(steps.back())));
  }
  return paths;
}

}  // namespace ripkit
