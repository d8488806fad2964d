#pragma once

#include <system_error>

#include "io/folders.hpp"
#include "ripkit/bytes.hpp"

// The file system, once for POSIX and once for Windows, where MinGW's std::filesystem knows no long paths, network
// shares or links. Paths are UTF-8 with forward slashes. Faults throw Error, unless they are returned.
namespace ripkit {

/// A path as a user of this system may write it, in the form that all else expects.
std::string typed_path(std::string_view text);
/// Absolute, without `.`, `..` or a closing slash. Links stay as they are.
std::string absolute_path(std::string_view path);
/// The same with links resolved, as far as the path exists.
std::string real_path(std::string_view path);

enum class FileType { none, file, folder, link, other };

/// For a link, the type of what it leads to.
FileType type_of(std::string_view path);
FileType type_of_name(std::string_view path);
/// Whether anything has this name, even a broken link.
inline bool is_taken(std::string_view path) { return type_of_name(path) != FileType::none; }

/// Throws unless it is a regular file.
std::uint64_t size_of_file(const std::string& path);
/// Unsorted, and without lower-case names.
Listing list_folder(const std::string& path);

/// Exactly `bytes.size()` bytes.
void read_file_range(const std::string& path, std::uint64_t offset, std::span<std::uint8_t> bytes);

/// False, with nothing done, if the name is taken. A write that fails leaves no file.
bool write_new_file(const std::string& path, std::span<const Blob> pieces);
/// For a device or a pipe.
void write_existing_file(const std::string& path, std::span<const Blob> pieces);

/// False, with nothing done, if the name is taken.
bool make_new_folder(const std::string& path);
/// With all its parents. It may exist.
[[nodiscard]] std::error_code make_folders(std::string_view path);

/// Renames a file or folder. False, with nothing done, if `to` exists.
bool rename_if_free(const std::string& from, const std::string& to);
void rename_over(const std::string& from, const std::string& to);
/// Removes a file, or a folder with all in it, as far as it can.
void discard(const std::string& path);

unsigned long process_id();

}  // namespace ripkit
