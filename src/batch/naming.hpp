#pragma once

#include <string>
#include <unordered_map>

namespace ripkit {

/// The folder for what an archive holds: "tracks/TR020.QFS" gives "tracks/TR020_QFS".
std::string folder_for(std::string stem);

/// Turns untrusted names into legal ones that no output made from one can share with an output made from another.
/// A twin gets a number: "Tree.joe", "tree~2.joe".
class Namer {
 public:
  /// One part of a path, inside `folder`.
  std::string claim_name(std::string_view name, std::string_view folder = {});
  /// Either slash separates folders.
  std::string claim_path(std::string_view path);

 private:
  std::unordered_map<std::string, unsigned> uses_;
  std::unordered_map<std::string, std::string> folders_;
};

}  // namespace ripkit
