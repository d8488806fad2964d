#pragma once

#include "batch/plan/naming.hpp"
#include "files/file_tree.hpp"

namespace ripkit {

/// Where `pack` looks for the names that `convert` and `extract` give. Thread-safe.
class EditLookup {
 public:
  virtual ~EditLookup() = default;

  /// Whether anything may come from the file whose outputs are named after `stem`.
  virtual bool has_any_for(const std::string& stem) const = 0;
  virtual std::optional<Source> find(const std::string& name) = 0;
};

/// Whether any key of a sorted map is named as the outputs of `stem` are.
bool has_outputs_of(const auto& by_name, const std::string& stem) {
  const auto has_prefix = [&](const std::string& prefix) {
    const auto next = by_name.lower_bound(prefix);
    return next != by_name.end() && next->first.starts_with(prefix);
  };
  return has_prefix(stem + '.') || has_prefix(folder_for(stem) + '.') || has_prefix(folder_for(stem) + '/');
}

/// The files below EDITED, in any letter case. It never follows a link out of that folder.
class EditedFolder final : public EditLookup {
 public:
  /// Leaves out `output_folder`, and adds the files to those that `tree` reads. Throws for wrong usage.
  EditedFolder(const std::string& path, const std::string& output_folder, FileTree& tree);

  const std::string& real() const { return real_; }

  bool has_any_for(const std::string& stem) const override;
  std::optional<Source> find(const std::string& name) override;
  /// The files that find() has not been asked for, sorted.
  std::vector<std::string> unmatched() const;

 private:
  struct Entry {
    std::string name;
    Source source;
    bool matched = false;
  };

  void scan(const std::string& folder, FileTree& tree);
  Source open(const std::string& name, bool is_link, FileTree& tree) const;

  std::string real_;
  std::string output_;
  /// By name in lower case.
  std::multimap<std::string, Entry> entries_;
  std::mutex mutex_;
};

}  // namespace ripkit
