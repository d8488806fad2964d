#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace ripkit {

/// One part of a path that is legal on Windows, short enough to take suffixes, and never `.` or `..`.
std::string legal_name(std::string_view name);

/// A legal name that also stands as one word in OBJ and MTL, which have no quoting.
std::string plain_word(std::string_view name);

/// A relative path as a URI reference, percent-encoded.
std::string uri_of(std::string_view path);

/// The inverse of uri_of().
std::string path_of_uri(std::string_view uri);

/// Shortens a name that was put together from legal ones, so that a file system takes it with any extension of ours.
std::string fitted_stem(const std::string& stem);

/// Hands out names that differ even when letter case is ignored: "tree", "Tree~2".
class UniqueNames {
 public:
  std::string claim(const std::string& name);

 private:
  std::unordered_map<std::string, unsigned> uses_;
};

}  // namespace ripkit
