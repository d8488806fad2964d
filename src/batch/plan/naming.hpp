#pragma once

#include "base/names.hpp"
#include "ripkit/archive.hpp"

namespace ripkit {

/// The folder for what an archive holds: "tracks/TR020.QFS" gives "tracks/TR020_QFS".
std::string folder_for(std::string stem);

/// Turns the untrusted names in one folder into legal ones, so that no output made from one can share its name with an
/// output made from another. A twin gets a number: "Tree.joe", "tree~2.joe".
class OutputNames {
 public:
  OutputNames();
  std::string claim(std::string_view name);

 private:
  UniqueNames unique_;
};

/// The same for the paths of members, which go below `folder`.
std::vector<std::string> output_paths(const std::vector<Member>& members, const std::string& folder);

}  // namespace ripkit
