#include "io/paths.hpp"

#include "base/fail.hpp"

namespace ripkit {

fs::path native(std::string_view path) {
  return std::u8string_view(reinterpret_cast<const char8_t*>(path.data()), path.size());
}

std::string text_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!folder.empty() && !name.empty() && !folder.ends_with('/')) {
    path += '/';
  }
  return path += name;
}

std::string_view parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) {
    return {};
  }
  const bool is_root = slash == 0 || (slash == 2 && path[1] == ':');
  return path.substr(0, is_root ? slash + 1 : slash);
}

std::string_view last_part_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool lies_in(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string_view path_below(std::string_view folder, std::string_view path) {
  path.remove_prefix(folder.size());
  return path.substr(path.starts_with('/') ? 1 : 0);
}

void fail_io(std::string_view action, std::error_code reason) {
  fail(Code::io, "cannot {}: {}", action, reason.message());
}

void fail_irregular() { fail(Code::io, "cannot read: not a regular file"); }

void fail_shrunk(std::uint64_t offset) {
  fail(Code::io, "offset {:#x}: the file became shorter while it was being read", offset);
}

}  // namespace ripkit
