#include "files/folder.hpp"

#include "base/text.hpp"

namespace ripkit {

std::vector<std::string_view> steps_of(std::string_view path) {
  std::vector<std::string_view> steps = split(path, "/\\");
  std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
  return steps;
}

}  // namespace ripkit
