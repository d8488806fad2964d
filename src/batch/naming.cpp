#include "batch/naming.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Equal for names whose folders or side files would be equal.
std::string twin_key(std::string_view folder, std::string_view legal) {
  std::string key = plain_word(lower_case(legal));
  std::ranges::replace(key, '.', '_');
  return join_path(folder, key);
}

}  // namespace

std::string folder_for(std::string stem) {
  if (const std::size_t length = file_extension(stem).size(); length > 0) {
    stem[stem.size() - length] = '_';
  }
  return stem;
}

std::string Namer::claim_name(std::string_view name, std::string_view folder) {
  const std::string legal = legal_name(name);
  unsigned& uses = uses_[twin_key(folder, legal)];
  std::string unique = legal;
  while (++uses > 1) {
    unique = fmt::format("{}~{}{}", file_stem(legal), uses, file_extension(legal));
    if (uses_.emplace(twin_key(folder, unique), 1).second) {
      break;
    }
  }
  return unique;
}

std::string Namer::claim_path(std::string_view path) {
  std::vector<std::string_view> steps = split(path, "/\\");
  std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
  // Deeper folders become part of the file's name, which keeps the path within what a system takes.
  if (steps.size() > limits::nesting) {
    steps.resize(limits::nesting);
    steps.back() = path.substr(steps.back().data() - path.data());
  }
  std::string folder;
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    const auto [known, is_new] = folders_.try_emplace(join_path(folder, lower_case(steps[i])));
    if (is_new) {
      known->second = join_path(folder, claim_name(steps[i], folder));
    }
    folder = known->second;
  }
  return join_path(folder, claim_name(steps.empty() ? "" : steps.back(), folder));
}

}  // namespace ripkit
