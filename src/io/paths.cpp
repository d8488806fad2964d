#include "io/paths.hpp"

#include "base/fail.hpp"

namespace ripkit {
namespace {

std::string without_closing_slash(const fs::path& path) {
  return text_of(path.has_filename() ? path : path.parent_path());
}

}  // namespace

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

bool lies_in(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string absolute_path(std::string_view path) {
  return without_closing_slash(fs::absolute(native(path.empty() ? "." : path)).lexically_normal());
}

std::string real_path(std::string_view path) {
  std::error_code fault;
  const fs::path real = fs::weakly_canonical(fs::absolute(native(path.empty() ? "." : path)), fault);
  return fault ? absolute_path(path) : without_closing_slash(real);
}

bool is_taken(std::string_view path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(native(path), ignored));
}

void fail_io(std::string_view action, std::error_code reason) {
  fail(Code::io, "cannot {}: {}", action, reason.message());
}

void fail_shrunk(std::uint64_t offset) {
  fail(Code::io, "offset {:#x}: the file became shorter while it was being read", offset);
}

}  // namespace ripkit
