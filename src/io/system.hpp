#pragma once

#include <cstdio>
#include <system_error>

#include "io/content.hpp"
#include "io/folders.hpp"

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

/// Equal for all the names and links that one file has.
struct FileId {
  std::uint64_t volume = 0;
  std::uint64_t index = 0;

  auto operator<=>(const FileId&) const = default;
};

/// In the system's own unit, so only for comparing.
using FileTime = std::int64_t;

struct FileInfo {
  std::uint64_t size = 0;
  FileId id;
  FileTime modified = 0;
};

/// Throws unless it is a regular file, or a link to one.
FileInfo info_of(const std::string& path);
/// Unsorted, and without lower-case names.
Listing list_folder(const std::string& path);

/// Exactly `bytes.size()` bytes.
void read_file_range(const std::string& path, std::uint64_t offset, std::span<std::uint8_t> bytes);

/// False, with nothing done, if the name is taken. A write that fails leaves no file.
bool write_new_file(const std::string& path, const Content& content);
/// For a device or a pipe.
void write_existing_file(const std::string& path, const Content& content);

/// Gives a file the present time, as writing it would.
void touch(const std::string& path);

/// Readies `path` to take the place of `old`: gives it that file's permissions, and waits until it is on the disk.
void make_durable(const std::string& path, const std::string& old);

/// Waits until no other process holds the lock of this name, and holds it. Its file exists only meanwhile.
class FileLock {
 public:
  explicit FileLock(const std::string& path);
  ~FileLock();

 private:
  struct Held;
  std::unique_ptr<Held> held_;
};

/// False, with nothing done, if the name is taken.
bool make_new_folder(const std::string& path);
/// With all its parents. It may exist.
[[nodiscard]] std::error_code make_folders(std::string_view path);

/// Renames a file or folder. False, with nothing done, if `to` exists.
bool rename_if_free(const std::string& from, const std::string& to);
void rename_over(const std::string& from, const std::string& to);
/// Removes a file, or a folder with all in it, as far as it can.
void discard(const std::string& path);

bool is_terminal(std::FILE* stream);
/// Stops Windows from translating the ends of lines.
void use_binary_mode(std::FILE* stream);

unsigned long process_id();

}  // namespace ripkit
