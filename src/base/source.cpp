#include "ripkit/source.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/lazy.hpp"
#include "base/reader.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Archives use either slash.
std::string path_below(const std::string& container, std::string_view member) {
  std::string path = (container + '/').append(member);
  std::ranges::replace(path | std::views::drop(container.size()), '\\', '/');
  return path;
}

Blob part_of(const Blob& bytes, std::uint64_t offset, std::size_t size) {
  return bytes.share(Reader(bytes.bytes()).at(offset).bytes(size, "unpacked data"));
}

}  // namespace

Source::Source(std::string path, const Blob& bytes)
    : Source(std::move(path), bytes.size(), [bytes](std::uint64_t offset, std::size_t size) {
        return bytes.share(bytes.bytes().subspan(offset, size));
      }) {}

Source::Source(std::string path, std::uint64_t size, ReadRange read_range)
    : path_(std::move(path)), size_(size), read_range_(std::move(read_range)) {}

Source Source::packed(std::string path, std::uint64_t size, std::function<Blob()> unpack,
                      std::function<Blob(std::size_t)> read_head) {
  constexpr std::size_t longest_head = 4096;
  Source source(std::move(path), size,
                [whole = Lazy<Blob>(std::move(unpack)), read_head = std::move(read_head), size](std::uint64_t offset,
                                                                                                std::size_t count) {
                  if (read_head && size > longest_head && offset + count <= longest_head) {
                    return part_of(read_head(offset + count), offset, count);
                  }
                  return part_of(*whole, offset, count);
                });
  source.is_packed_ = true;
  return source;
}

Source Source::joined(std::string path, std::vector<Source> pieces) {
  struct Placed {
    std::uint64_t end;
    Source piece;
  };
  const auto placed = std::make_shared<std::vector<Placed>>();
  std::uint64_t total = 0;
  for (Source& piece : pieces) {
    total += piece.size();
    placed->emplace_back(total, std::move(piece));
  }
  return {std::move(path), total, [placed](std::uint64_t offset, std::size_t size) {
            Buffer bytes;
            for (auto next = std::ranges::upper_bound(*placed, offset, {}, &Placed::end); bytes.size() < size; ++next) {
              const std::uint64_t at = offset + bytes.size();
              const std::uint64_t left = next->end - at;
              const Blob part = next->piece.read(next->piece.size() - left, std::min(left, offset + size - at));
              if (part.size() == size) {
                return part;
              }
              bytes.reserve(size);
              bytes.append_range(part.bytes());
            }
            return Blob::own(std::move(bytes));
          }};
}

Source Source::unreadable(std::string path, const Error& reason) {
  return {std::move(path), 0, [reason](std::uint64_t /*offset*/, std::size_t /*size*/) -> Blob { throw reason; }};
}

std::string_view Source::name() const { return file_name(path_); }

Blob Source::read(std::uint64_t offset, std::uint64_t size) const {
  require_range(offset, size);
  check_limit(size, limits::file_bytes, "bytes in one file");
  return read_range_(offset, size);
}

Blob Source::head(std::uint64_t size) const { return read(0, std::min(size, size_)); }

Source Source::cached() const {
  constexpr std::uint64_t largest = 64 * limits::mebibyte;
  return size_ > largest ? *this : packed(path_, size_, [source = *this] { return source.read(); });
}

Source Source::slice(std::string_view name, std::uint64_t offset, std::uint64_t size) const {
  require_range(offset, size);
  return {path_below(path_ + '@' + std::to_string(offset), name), size,
          [read_range = read_range_, offset](std::uint64_t at, std::size_t count) {
            return read_range(offset + at, count);
          }};
}

Source Source::member(std::string_view name, const Blob& bytes) const { return {path_below(path_, name), bytes}; }

void Source::require_range(std::uint64_t offset, std::uint64_t size) const {
  if (size_ == 0 && size > 0) {
    fail(Code::truncated, "the file is empty");
  }
  if (offset > size_ || size > size_ - offset) {
    fail(Code::truncated, "offset {:#x}: expected {} bytes, but the data ends at {:#x}", offset, size, size_);
  }
}

std::vector<std::string> Companions::list_starting_with(std::string_view folder, std::string_view prefix) const {
  std::vector<std::string> names = list(folder);
  std::erase_if(names,
                [lower = lower_case(prefix)](const std::string& name) { return !lower_case(name).starts_with(lower); });
  return names;
}

}  // namespace ripkit
