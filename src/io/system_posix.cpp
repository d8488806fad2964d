#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <utility>

#include "base/fail.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

[[noreturn]] void fail_with_errno(std::string_view action) { fail_io(action, {errno, std::generic_category()}); }

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }
  bool close() { return number_ >= 0 && ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

/// ext4 otherwise reserves room a page at a time, which is a third of what a large write costs.
/// Only speed depends on it: the write reports a full disk.
void reserve([[maybe_unused]] const Descriptor& file, [[maybe_unused]] std::uint64_t size) {
#ifdef __linux__
  constexpr std::uint64_t worth_a_call = 256 * 1024;
  if (size >= worth_a_call) {
    ::fallocate(file.number(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
  }
#endif
}

void write_pieces(const Descriptor& file, std::span<const Blob> pieces) {
  std::vector<iovec> parts;
  for (const Blob& piece : pieces) {
    parts.push_back({const_cast<std::uint8_t*>(piece.bytes().data()), piece.size()});
  }
  for (std::span left(parts); !left.empty();) {
    const ssize_t result =
        ::writev(file.number(), left.data(), static_cast<int>(std::min<std::size_t>(left.size(), IOV_MAX)));
    if (result < 0 && errno != EINTR) {
      fail_with_errno("write");
    }
    auto written = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
    for (; !left.empty() && left.front().iov_len <= written; left = left.subspan(1)) {
      written -= left.front().iov_len;
    }
    if (written > 0) {
      left.front() = {static_cast<char*>(left.front().iov_base) + written, left.front().iov_len - written};
    }
  }
}

void write_and_close(Descriptor& file, const Content& content) {
  for (const std::span<const Blob> chunk : content.chunks()) {
    write_pieces(file, chunk);
  }
  if (!file.close()) {
    fail_with_errno("write");
  }
}

std::string without_closing_slash(const fs::path& path) {
  return text_of(path.has_filename() ? path : path.parent_path());
}

FileType type_from(fs::file_status status) {
  return fs::is_regular_file(status) ? FileType::file
         : fs::is_directory(status)  ? FileType::folder
         : fs::is_symlink(status)    ? FileType::link
         : fs::exists(status)        ? FileType::other
                                     : FileType::none;
}

}  // namespace

std::string typed_path(std::string_view text) { return text_of(native(text)); }

std::string absolute_path(std::string_view path) {
  return without_closing_slash(fs::absolute(native(path.empty() ? "." : path)).lexically_normal());
}

std::string real_path(std::string_view path) {
  std::error_code fault;
  const fs::path real = fs::weakly_canonical(fs::absolute(native(path.empty() ? "." : path)), fault);
  return fault ? absolute_path(path) : without_closing_slash(real);
}

FileType type_of(std::string_view path) {
  std::error_code ignored;
  return type_from(fs::status(native(path), ignored));
}

FileType type_of_name(std::string_view path) {
  std::error_code ignored;
  return type_from(fs::symlink_status(native(path), ignored));
}

FileInfo info_of(const std::string& path) {
  struct stat about{};
  if (::stat(path.c_str(), &about) != 0) {
    fail_with_errno("read");
  }
  if (!S_ISREG(about.st_mode)) {
    fail_irregular();
  }
  return {
      static_cast<std::uint64_t>(about.st_size),
      {about.st_dev, about.st_ino},
      // Unsigned, because a date past 2262 wraps.
      static_cast<FileTime>(static_cast<std::uint64_t>(about.st_mtim.tv_sec) * 1'000'000'000U + about.st_mtim.tv_nsec)};
}

Listing list_folder(const std::string& path) {
  Listing listing;
  for (fs::directory_iterator item(native(path), listing.fault); !listing.fault && item != fs::directory_iterator();
       item.increment(listing.fault)) {
    std::error_code broken_link;
    const Listing::Kind kind = item->is_regular_file(broken_link) ? Listing::Kind::file
                               : item->is_directory(broken_link)  ? Listing::Kind::folder
                               : item->exists(broken_link)        ? Listing::Kind::other
                                                                  : Listing::Kind::broken_link;
    listing.entries.push_back({text_of(item->path().filename()), {}, kind, item->is_symlink(broken_link)});
  }
  return listing;
}

void read_file_range(const std::string& path, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  // Not blocking, in case a FIFO has taken the file's place.
  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  if (!file) {
    fail_with_errno("read");
  }
  while (!bytes.empty()) {
    const ssize_t count = ::pread(file.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count == 0) {
      fail_shrunk(offset);
    }
    if (count > 0) {
      bytes = bytes.subspan(count);
      offset += count;
    } else if (errno != EINTR) {
      fail_with_errno("read");
    }
  }
}

bool write_new_file(const std::string& path, const Content& content) {
  Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
  if (!file && errno == EEXIST) {
    return false;
  }
  if (!file) {
    fail_with_errno("write");
  }
  reserve(file, content.size().value_or(0));
  try {
    write_and_close(file, content);
  } catch (...) {
    ::unlink(path.c_str());
    throw;
  }
  return true;
}

void write_existing_file(const std::string& path, const Content& content) {
  Descriptor file(path, O_WRONLY);
  if (!file) {
    fail_with_errno("write");
  }
  write_and_close(file, content);
}

void touch(const std::string& path) {
  if (::utimensat(AT_FDCWD, path.c_str(), nullptr, 0) != 0) {
    fail_with_errno("set its time");
  }
}

void make_durable(const std::string& path, const std::string& old) {
  const Descriptor file(path, O_RDONLY);
  if (struct stat about{}; file && ::stat(old.c_str(), &about) == 0 && S_ISREG(about.st_mode)) {
    // Some file systems have neither owners nor modes, and only root may give a file away.
    std::ignore = ::fchown(file.number(), ::geteuid() == 0 ? about.st_uid : ::geteuid(), about.st_gid);
    ::fchmod(file.number(), about.st_mode & ACCESSPERMS);
  }
  if (!file || (::fsync(file.number()) != 0 && errno != EINVAL)) {
    fail_with_errno("write");
  }
}

struct FileLock::Held {
  std::string path;
  Descriptor file{path, O_RDWR | O_CREAT | O_NOFOLLOW};
};

FileLock::FileLock(const std::string& path) {
  // A holder removes the file before it lets go, so a lock counts only if its file still has a name.
  for (struct stat about{}; about.st_nlink == 0;) {
    held_ = std::make_unique<Held>(path);
    if (!held_->file) {
      fail_with_errno("write");
    }
    // Where the file system has no locks, a run goes on without.
    while (::flock(held_->file.number(), LOCK_EX) != 0 && errno == EINTR) {
    }
    if (::fstat(held_->file.number(), &about) != 0 && errno != ESTALE) {
      fail_with_errno("write");
    }
  }
}

FileLock::~FileLock() { ::unlink(held_->path.c_str()); }

bool make_new_folder(const std::string& path) {
  std::error_code fault;
  const bool made = fs::create_directory(native(path), fault);
  if (fault && fault != std::errc::file_exists) {
    fail_io("write", fault);
  }
  return made;
}

std::error_code make_folders(std::string_view path) {
  std::error_code fault;
  fs::create_directories(native(path), fault);
  return fault;
}

bool rename_if_free(const std::string& from, const std::string& to) {
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
    return true;
  }
  // NFS and some FUSE file systems lack the flag.
  const bool lacks_flag = errno == EINVAL;
  if (errno == EEXIST || (lacks_flag && is_taken(to))) {
    return false;
  }
  if (!lacks_flag || std::rename(from.c_str(), to.c_str()) != 0) {
    fail_with_errno("write");
  }
  return true;
}

void rename_over(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) {
    fail_with_errno("write");
  }
}

void discard(const std::string& path) {
  std::error_code ignored;
  fs::remove_all(native(path), ignored);
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

void use_binary_mode(std::FILE* /*stream*/) {}

unsigned long process_id() { return ::getpid(); }

}  // namespace ripkit
