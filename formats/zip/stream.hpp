#pragma once

#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <exception>

#include "ripkit/source.hpp"

namespace ripkit::zip {

/// A Source as the file that minizip reads. It asks for one byte at a time, in turn from the directory and from the
/// header of a member, so two windows are kept.
class Stream {
 public:
  explicit Stream(Source source) : source_(std::move(source)) {}

  zlib_filefunc64_def functions() {
    return {.zopen64_file = [](voidpf self, const void* /*name*/, int /*mode*/) { return self; },
            .zread_file = [](voidpf self, voidpf, void* to, uLong size) { return of(self).read(to, size); },
            .ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return of(self).position_; },
            .zseek64_file = [](voidpf self, voidpf, ZPOS64_T offset, int from) { return of(self).seek(offset, from); },
            .zclose_file = [](voidpf, voidpf) { return 0; },
            .zerror_file = [](voidpf self, voidpf) { return of(self).fault_ ? 1 : 0; },
            .opaque = this};
  }

  /// An exception cannot pass through minizip, so it waits here.
  void throw_fault() const {
    if (fault_) {
      std::rethrow_exception(fault_);
    }
  }

 private:
  struct Window {
    std::uint64_t start = 0;
    Blob bytes;

    bool holds(std::uint64_t offset, std::uint64_t size) const {
      return offset >= start && offset + size <= start + bytes.size();
    }
  };

  static Stream& of(voidpf self) { return *static_cast<Stream*>(self); }

  long seek(std::uint64_t offset, int from) {
    position_ = offset + (from == ZLIB_FILEFUNC_SEEK_CUR   ? position_
                          : from == ZLIB_FILEFUNC_SEEK_END ? source_.size()
                                                           : 0);
    return position_ <= source_.size() ? 0 : -1;
  }

  uLong read(void* to, std::uint64_t wanted) try {
    constexpr std::uint64_t window_size = 4096;
    const std::uint64_t left = source_.size() - std::min(position_, source_.size());
    const std::uint64_t size = std::min(wanted, left);
    if (size == 0) {
      return 0;
    }
    if (!windows_[0].holds(position_, size)) {
      std::swap(windows_[0], windows_[1]);
    }
    if (!windows_[0].holds(position_, size)) {
      windows_[0].bytes = source_.read(position_, std::min(std::max(size, window_size), left));
      windows_[0].start = position_;
    }
    std::ranges::copy(windows_[0].bytes.bytes().subspan(position_ - windows_[0].start, size),
                      static_cast<std::uint8_t*>(to));
    position_ += size;
    return static_cast<uLong>(size);
  } catch (...) {
    fault_ = std::current_exception();
    return 0;
  }

  Source source_;
  std::uint64_t position_ = 0;
  /// The one that was used last comes first.
  std::array<Window, 2> windows_;
  std::exception_ptr fault_;
};

}  // namespace ripkit::zip
