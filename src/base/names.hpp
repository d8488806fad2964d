#pragma once

#include <functional>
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

/// Hands out names that differ: "tree", "Tree~2".
class UniqueNames {
 public:
  using Key = std::function<std::string(std::string_view)>;

  /// Names that differ only in letter case count as equal.
  UniqueNames();
  /// Names with the same key count as equal.
  explicit UniqueNames(Key key_of) : key_of_(std::move(key_of)) {}

  /// A twin's number goes between `name` and `extension`.
  std::string claim(std::string_view name, std::string_view extension = {});

 private:
  Key key_of_;
  std::unordered_map<std::string, unsigned> uses_;
};

}  // namespace ripkit
