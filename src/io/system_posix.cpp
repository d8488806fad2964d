#include <fcntl.h>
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

void write_and_close(Descriptor& file, std::span<const Blob> pieces) {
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
  if (!file.close()) {
    fail_with_errno("write");
  }
}

}  // namespace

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

bool write_new_file(const std::string& path, std::span<const Blob> pieces) {
  Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
  if (!file && errno == EEXIST) {
    return false;
  }
  if (!file) {
    fail_with_errno("write");
  }
  try {
    write_and_close(file, pieces);
  } catch (...) {
    ::unlink(path.c_str());
    throw;
  }
  return true;
}

void write_existing_file(const std::string& path, std::span<const Blob> pieces) {
  Descriptor file(path, O_WRONLY);
  if (!file) {
    fail_with_errno("write");
  }
  write_and_close(file, pieces);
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

unsigned long process_id() { return ::getpid(); }

}  // namespace ripkit
