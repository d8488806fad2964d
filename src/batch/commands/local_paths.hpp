#pragma once

#include <map>
#include <string>

namespace ripkit {

/// Takes absolute paths out of messages, for a page that may be published.
class LocalPaths {
 public:
  /// Paths in and around `root` become relative to it.
  void add_root(std::string_view root);
  /// Paths in `folder` start with its name, unless they are below a root.
  void add_folder(std::string_view folder);

  /// Of any other absolute path, only the last part stays.
  std::string hidden_in(std::string_view text) const;

 private:
  std::size_t replace_path(std::string_view text, std::string& result) const;

  /// What to write for each folder. Of those that start a path, the longest comes first.
  std::map<std::string, std::string, std::greater<>> short_names_;
};

}  // namespace ripkit
