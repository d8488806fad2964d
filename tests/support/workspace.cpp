#include "support/workspace.hpp"

#include <fmt/core.h>

#include <random>

#include "builders/collections.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit::test {

Workspace::Workspace(const Files& files)
    : root_(real_path(text_of(fs::temp_directory_path() / fmt::format("ripkit-test-{:08x}", std::random_device()())))) {
  fs::create_directories(native(root_));
  write(files);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(native(root_), ignored);
}

std::string Workspace::path(std::string_view name) const { return join_path(root_, name); }

void Workspace::write(const Files& files) const { build::write_files(files, native(root_)); }

std::string Workspace::read(std::string_view name) const {
  return std::string(chars_of(open_file(native(path(name))).read().bytes()));
}

Files Workspace::tree(std::string_view folder) const {
  Files files;
  for (const std::string& name : names(folder)) {
    files[name] = buffer_of(read(join_path(folder, name)));
  }
  return files;
}

std::vector<std::string> Workspace::names(std::string_view folder) const {
  std::vector<std::string> found;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(native(path(folder)), missing)) {
    if (entry.is_regular_file(missing)) {
      found.push_back(text_of(entry.path().lexically_relative(native(path(folder)))));
    }
  }
  std::ranges::sort(found);
  return found;
}

Batch Workspace::batch(const std::vector<std::string>& inputs) const {
  Batch batch{.output = path("out")};
  for (const std::string& input : inputs) {
    batch.inputs.push_back(path(input));
  }
  return batch;
}

std::string Workspace::dump(const std::string& input, DumpStyle style) const {
  std::string text;
  ripkit::dump(batch({input}), style, [&](std::string_view more) { text += more; });
  return text;
}

}  // namespace ripkit::test
