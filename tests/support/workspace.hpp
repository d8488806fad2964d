#pragma once

#include "ripkit/batch.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {

/// A temporary folder, for tests of whole runs.
class Workspace {
 public:
  explicit Workspace(const Files& files = {});
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::string path(std::string_view name = {}) const;
  void write(const Files& files) const;
  std::string read(std::string_view name) const;
  /// All files below a folder, relative to it.
  Files tree(std::string_view folder) const;
  std::vector<std::string> names(std::string_view folder) const;

  /// From `inputs` into the folder "out".
  Batch batch(const std::vector<std::string>& inputs) const;
  /// What `ripkit dump` prints.
  std::string dump(const std::string& input, DumpStyle style = {}) const;

 private:
  std::string root_;
};

}  // namespace ripkit::test
