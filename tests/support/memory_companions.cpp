#include "support/memory_companions.hpp"

#include "base/text.hpp"
#include "io/paths.hpp"

namespace ripkit::test {

MemoryCompanions::MemoryCompanions(const build::Files& files, std::string_view input)
    : files_(files), home_(parent_of(input)) {}

Source MemoryCompanions::open(const std::string& path) const { return {path, Blob::own(files_.at(path))}; }

std::string MemoryCompanions::resolve(std::string_view folder, std::string_view name) const {
  const std::string whole = home_ + "/" + std::string(folder) + "/" + std::string(name);
  std::vector<std::string> steps;
  for (const std::string_view step : split(whole, "/\\")) {
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      steps.pop_back();
    } else if (!step.empty() && step != ".") {
      steps.emplace_back(step);
    }
  }
  return join(steps, "/");
}

std::optional<Source> MemoryCompanions::find(std::string_view name, const SearchPath& folders) const {
  for (const std::string& folder : folders) {
    const std::string wanted = resolve(folder, name);
    for (const auto& [path, bytes] : files_) {
      if (equal_ignoring_case(path, wanted)) {
        return open(path);
      }
    }
  }
  return std::nullopt;
}

std::vector<std::string> MemoryCompanions::list(std::string_view folder) const {
  const std::string wanted = resolve(folder, "");
  std::vector<std::string> names;
  for (const auto& [path, bytes] : files_) {
    if (equal_ignoring_case(parent_of(path), wanted)) {
      names.emplace_back(file_name(path));
    }
  }
  return names;
}

std::string MemoryCompanions::folder_name(std::string_view folder) const {
  return std::string(file_name(resolve(folder, "")));
}

std::string MemoryCompanions::describe(const SearchPath& folders) const {
  std::vector<std::string> names;
  for (const std::string& folder : folders) {
    names.push_back("/" + resolve(folder, ""));
  }
  return join(names);
}

}  // namespace ripkit::test
