#pragma once

#include <filesystem>

// Outside this file a path is a UTF-8 string with forward slashes.
namespace ripkit {

namespace fs = std::filesystem;

fs::path native(std::string_view path);
std::string text_of(const fs::path& path);

std::string join_path(std::string_view folder, std::string_view name);
/// Empty for a bare name. A root is its own parent.
std::string_view parent_of(std::string_view path);
/// All after the last slash. Unlike file_name(), it takes a backslash for a letter.
std::string_view last_part_of(std::string_view path);
/// Whether `path` is `folder` or lies below it, by their text alone.
bool lies_in(std::string_view path, std::string_view folder);
/// The rest of a `path` that lies in `folder`.
std::string_view path_below(std::string_view folder, std::string_view path);

/// Throws "cannot `action`: reason".
[[noreturn]] void fail_io(std::string_view action, std::error_code reason);
[[noreturn]] void fail_irregular();
[[noreturn]] void fail_shrunk(std::uint64_t offset);

}  // namespace ripkit
