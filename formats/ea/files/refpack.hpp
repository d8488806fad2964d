#pragma once

#include "base/reader.hpp"

// Writing RefPack. A stream is its list of copies: every byte that none of them makes is a literal.
namespace ripkit::ea {

/// `length` bytes of output at `at` that repeat those `distance` bytes before them.
struct RefPackCopy {
  std::uint32_t at;
  std::uint32_t length;
  std::uint32_t distance;

  std::uint32_t end() const { return at + length; }
};

/// The bytes from `begin` up to `end`.
struct Stretch {
  std::uint32_t begin;
  std::uint32_t end;
};

inline constexpr std::uint32_t refpack_window = 131072;
inline constexpr std::uint32_t refpack_near_window = 1024;
inline constexpr std::uint32_t refpack_longest_copy = 1028;
inline constexpr std::uint32_t refpack_longest_run = 112;

/// The size of the shortest command that reaches so far and so long. It can hold only copies longer than itself.
constexpr std::uint32_t refpack_command_size(std::uint32_t length, std::uint32_t distance) {
  // Without branches, which no processor could predict here.
  const auto fits = [&](std::uint32_t longest, std::uint32_t farthest) {
    return std::uint32_t{length <= longest} & std::uint32_t{distance <= farthest};
  };
  return 4 - fits(67, 16384) - fits(10, refpack_near_window);
}

/// What `count` literals in a row take. The last 0 to 3 ride on the next command, and the rest need their own.
constexpr std::uint32_t refpack_literals_size(std::uint32_t count) {
  return count + (count / 4 * 4 + refpack_longest_run - 1) / refpack_longest_run;
}

/// What a stretch takes, given the copies in it.
std::size_t refpack_size(Stretch stretch, std::span<const RefPackCopy> copies);

/// Those of a stream that is known to unpack to `size` bytes. It stands after its header.
std::vector<RefPackCopy> read_refpack_copies(Reader stream, std::size_t size);

/// Adds the commands for `data` to `stream`, the stop code included. The copies are in order.
void write_refpack(Buffer& stream, Bytes data, std::span<const RefPackCopy> copies);

/// Searches for the copies that make some stretches of `data` smallest. The stretches are in order, and time and memory
/// follow the distance from the first to the last.
std::vector<RefPackCopy> find_refpack_copies(Bytes data, std::span<const Stretch> stretches, std::uint32_t window);

/// The copies for `edited`. Those of `original` are kept wherever they still hold, which spares nearly all of the
/// search after a small edit. With an empty `original`, all is searched.
std::vector<RefPackCopy> patch_refpack_copies(Bytes original, std::span<const RefPackCopy> copies, Bytes edited,
                                              std::uint32_t window);

}  // namespace ripkit::ea
