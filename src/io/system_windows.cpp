#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/wide_text.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

constexpr std::size_t largest_transfer = 1U << 30U;

/// Like std::system_category(), whose messages are not UTF-8.
class WindowsErrors : public std::error_category {
 public:
  const char* name() const noexcept override { return "windows"; }

  std::string message(int number) const override {
    std::wstring text(512, L'\0');
    text.resize(FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, number, 0,
                               text.data(), static_cast<DWORD>(text.size()), nullptr));
    text.erase(text.find_last_not_of(L". \r\n") + 1);
    return text.empty() ? fmt::format("error {}", number) : narrow(text);
  }
};

std::error_code error_of(DWORD number) {
  static const WindowsErrors category;
  return {static_cast<int>(number), category};
}

[[noreturn]] void fail_with_last_error(std::string_view action) { fail_io(action, error_of(GetLastError())); }

/// For the functions that say how much room their answer needs. Empty if they fail.
template <typename Query>
std::wstring answer_of(const Query& query) {
  std::wstring text(MAX_PATH, L'\0');
  for (std::size_t room = 0; text.size() > room;) {
    room = text.size();
    text.resize(query(text.data(), static_cast<DWORD>(room)));
  }
  return text;
}

std::string with_slashes(std::string path) {
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("//?/UNC/")) {
    return path.erase(2, 6);
  }
  return path.starts_with("//?/") && path.find(':') == 5 ? path.erase(0, 4) : path;
}

std::wstring full_path(std::string_view path) {
  const std::wstring given = wide(path.empty() ? "." : path);
  return answer_of([&](wchar_t* text, DWORD room) { return GetFullPathNameW(given.c_str(), room, text, nullptr); });
}

bool is_device(std::wstring_view full) { return full.starts_with(LR"(\\.\)"); }

/// The spelling to which the limit of 260 characters does not apply, whatever the system's settings.
std::wstring extended(std::string_view path) {
  std::wstring full = full_path(path);
  if (is_device(full) || full.starts_with(LR"(\\?\)")) {
    return full;
  }
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

class Handle {
 public:
  Handle(std::string_view path, DWORD access, DWORD creation, DWORD flags = 0) {
    const std::wstring name = extended(path);
    handle_ = CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                          creation, flags, nullptr);
    fault_ = GetLastError();
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { close(); }

  /// Of a file or folder, to ask about it.
  static Handle to_inspect(std::string_view path) { return {path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS}; }

  explicit operator bool() const { return handle_ != INVALID_HANDLE_VALUE; }
  bool close() { return *this && CloseHandle(std::exchange(handle_, INVALID_HANDLE_VALUE)) != 0; }

  /// Throws if it could not be opened.
  HANDLE to(std::string_view action) const {
    if (!*this) {
      fail_io(action, error_of(fault_));
    }
    return handle_;
  }

 private:
  HANDLE handle_;
  DWORD fault_;
};

FileType type_from(DWORD attributes) {
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::file;
}

/// Symbolic links and junctions. Other reparse points, such as OneDrive's, are plain files and folders.
bool is_link(const WIN32_FIND_DATAW& found) {
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(found.dwReserved0);
}

/// Gives the fault that ended the search, if any.
template <typename Visit>
DWORD search(const std::wstring& pattern, const Visit& visit) {
  WIN32_FIND_DATAW found;
  const HANDLE handle = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
  if (handle == INVALID_HANDLE_VALUE) {
    return GetLastError() == ERROR_FILE_NOT_FOUND ? NO_ERROR : GetLastError();
  }
  const std::unique_ptr<void, decltype(&FindClose)> closer(handle, FindClose);
  do {
    visit(found);
  } while (FindNextFileW(handle, &found) != 0);
  return GetLastError() == ERROR_NO_MORE_FILES ? NO_ERROR : GetLastError();
}

void write_pieces(HANDLE handle, std::span<const Blob> pieces) {
  for (const Blob& piece : pieces) {
    DWORD count = 0;
    for (Bytes left = piece.bytes(); !left.empty(); left = left.subspan(count)) {
      const auto size = static_cast<DWORD>(std::min(left.size(), largest_transfer));
      if (WriteFile(handle, left.data(), size, &count, nullptr) == 0) {
        fail_with_last_error("write");
      }
    }
  }
}

void write_and_close(Handle& file, const Content& content) {
  const HANDLE handle = file.to("write");
  for (const std::span<const Blob> chunk : content.chunks()) {
    write_pieces(handle, chunk);
  }
  if (!file.close()) {
    fail_with_last_error("write");
  }
}

DWORD create_folder(std::string_view path) {
  const std::wstring name = extended(path);
  return CreateDirectoryW(name.c_str(), nullptr) != 0 ? NO_ERROR : GetLastError();
}

/// A virus scanner holds a new file for a moment, and meanwhile neither it nor its folder can be renamed.
DWORD move_patiently(const std::string& from, const std::string& to, DWORD flags) {
  const std::wstring old_name = extended(from);
  const std::wstring new_name = extended(to);
  for (DWORD pause_ms = 1; MoveFileExW(old_name.c_str(), new_name.c_str(), flags) == 0; pause_ms *= 2) {
    const DWORD fault = GetLastError();
    if ((fault != ERROR_ACCESS_DENIED && fault != ERROR_SHARING_VIOLATION) || pause_ms > 1024) {
      return fault;
    }
    Sleep(pause_ms);
  }
  return NO_ERROR;
}

std::string tidy(std::wstring_view full) {
  std::string path = with_slashes(narrow(full));
  if (path.find(':') == 1) {
    path[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(path[0])));
  }
  if (path.ends_with('/') && !path.ends_with(":/")) {
    path.pop_back();
  }
  return path;
}

}  // namespace

std::string typed_path(std::string_view text) {
  std::string path = with_slashes(std::string(text));
  if (path.ends_with('"')) {  // what is left of "C:\my files\", whose backslash escapes the quote
    path.back() = '/';
  }
  const bool is_relative_to_drive = path.find(':') == 1 && path.find('/') != 2;
  return is_relative_to_drive ? absolute_path(path) : path;
}

std::string absolute_path(std::string_view path) { return tidy(full_path(path)); }

std::string real_path(std::string_view path) {
  std::string absolute = absolute_path(path);
  if (const Handle file = Handle::to_inspect(absolute)) {
    const std::wstring real =
        answer_of([&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(file.to("read"), text, room, 0); });
    return real.empty() ? absolute : tidy(real);  // some virtual drives do not tell
  }
  const std::string_view parent = parent_of(absolute);
  if (parent == absolute || parent == "/") {
    return absolute;
  }
  return join_path(real_path(parent), last_part_of(absolute));
}

FileType type_of(std::string_view path) {
  if (const FileType type = type_of_name(path); type != FileType::link) {
    return type;
  }
  const Handle file = Handle::to_inspect(path);
  BY_HANDLE_FILE_INFORMATION about;
  return file && GetFileInformationByHandle(file.to("read"), &about) != 0 ? type_from(about.dwFileAttributes)
                                                                          : FileType::none;
}

FileType type_of_name(std::string_view path) {
  const std::wstring name = extended(path);
  if (is_device(name)) {
    return FileType::other;
  }
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    return FileType::none;
  }
  FileType type = type_from(attributes);
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    search(name, [&](const WIN32_FIND_DATAW& found) { type = is_link(found) ? FileType::link : type; });
  }
  return type;
}

FileInfo info_of(const std::string& path) {
  const Handle file = Handle::to_inspect(path);
  BY_HANDLE_FILE_INFORMATION about;
  if (GetFileInformationByHandle(file.to("read"), &about) == 0 || type_from(about.dwFileAttributes) != FileType::file) {
    fail_irregular();
  }
  const auto joined = [](std::uint64_t high, DWORD low) { return high << 32U | low; };
  const std::uint64_t index = joined(about.nFileIndexHigh, about.nFileIndexLow);
  return {joined(about.nFileSizeHigh, about.nFileSizeLow),
          // Some network drives number no files.
          {about.dwVolumeSerialNumber, index != 0 ? index : std::hash<std::string>{}(real_path(path))},
          static_cast<FileTime>(joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime))};
}

Listing list_folder(const std::string& path) {
  Listing listing;
  listing.fault = error_of(search(extended(join_path(path, "*")), [&](const WIN32_FIND_DATAW& found) {
    std::string name = narrow(found.cFileName);
    if (name == "." || name == "..") {
      return;
    }
    const FileType type = is_link(found) ? type_of(join_path(path, name)) : type_from(found.dwFileAttributes);
    const Listing::Kind kind = type == FileType::file     ? Listing::Kind::file
                               : type == FileType::folder ? Listing::Kind::folder
                               : type == FileType::none   ? Listing::Kind::broken_link
                                                          : Listing::Kind::other;
    listing.entries.push_back({std::move(name), {}, kind, is_link(found)});
  }));
  return listing;
}

void read_file_range(const std::string& path, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  const Handle file(path, GENERIC_READ, OPEN_EXISTING);
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count), offset += count) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
    if (ReadFile(file.to("read"), bytes.data(), size, &count, &position) == 0 && GetLastError() != ERROR_HANDLE_EOF) {
      fail_with_last_error("read");
    }
    if (count == 0) {
      fail_shrunk(offset);
    }
  }
}

bool write_new_file(const std::string& path, const Content& content) {
  Handle file(path, GENERIC_WRITE, CREATE_NEW);
  if (!file && is_taken(path)) {
    return false;
  }
  try {
    write_and_close(file, content);
  } catch (...) {
    file.close();
    DeleteFileW(extended(path).c_str());
    throw;
  }
  return true;
}

void write_existing_file(const std::string& path, const Content& content) {
  Handle file(path, GENERIC_WRITE, OPEN_EXISTING);
  write_and_close(file, content);
}

void touch(const std::string& path) {
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  if (SetFileTime(Handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING).to("set its time"), nullptr, nullptr, &now) == 0) {
    fail_with_last_error("set its time");
  }
}

/// A file takes its permissions from its folder here.
void make_durable(const std::string& path, const std::string& /*old*/) {
  if (FlushFileBuffers(Handle(path, GENERIC_WRITE, OPEN_EXISTING).to("write")) == 0) {
    fail_with_last_error("write");
  }
}

struct FileLock::Held {
  std::unique_ptr<void, decltype(&CloseHandle)> file{nullptr, CloseHandle};
};

FileLock::FileLock(const std::string& path) : held_(std::make_unique<Held>()) {
  // A file that is being deleted refuses access for a moment, as a folder that is read-only does for good.
  constexpr int most_refusals = 100;
  const std::wstring name = extended(path);
  for (int refusals = 0;; Sleep(10)) {
    const HANDLE file =
        CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file != INVALID_HANDLE_VALUE) {
      held_->file.reset(file);
      return;
    }
    const DWORD fault = GetLastError();
    if (fault != ERROR_SHARING_VIOLATION && (fault != ERROR_ACCESS_DENIED || ++refusals > most_refusals)) {
      fail_io("write", error_of(fault));
    }
  }
}

FileLock::~FileLock() = default;

bool make_new_folder(const std::string& path) {
  const DWORD fault = create_folder(path);
  if (fault != NO_ERROR && fault != ERROR_ALREADY_EXISTS) {
    fail_io("write", error_of(fault));
  }
  return fault == NO_ERROR;
}

std::error_code make_folders(std::string_view path) {
  const std::string absolute = absolute_path(path);
  DWORD fault = create_folder(absolute);
  if (const std::string_view parent = parent_of(absolute);
      fault == ERROR_PATH_NOT_FOUND && parent != absolute && parent != "/" && !make_folders(parent)) {
    fault = create_folder(absolute);
  }
  return fault == NO_ERROR || type_of(absolute) == FileType::folder ? std::error_code() : error_of(fault);
}

bool rename_if_free(const std::string& from, const std::string& to) {
  const DWORD fault = move_patiently(from, to, 0);
  if (fault != NO_ERROR && fault != ERROR_ALREADY_EXISTS && !is_taken(to)) {
    fail_io("write", error_of(fault));
  }
  return fault == NO_ERROR;
}

void rename_over(const std::string& from, const std::string& to) {
  if (const DWORD fault = move_patiently(from, to, MOVEFILE_REPLACE_EXISTING); fault != NO_ERROR) {
    fail_io("write", error_of(fault));
  }
}

void discard(const std::string& path) {
  if (type_of_name(path) == FileType::folder) {
    for (const Listing::Entry& entry : list_folder(path).entries) {
      discard(join_path(path, entry.name));
    }
  }
  if (const std::wstring name = extended(path); DeleteFileW(name.c_str()) == 0) {
    RemoveDirectoryW(name.c_str());
  }
}

/// Not _isatty(), which says yes to NUL.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

void use_binary_mode(std::FILE* stream) { _setmode(_fileno(stream), _O_BINARY); }

unsigned long process_id() { return GetCurrentProcessId(); }

}  // namespace ripkit
