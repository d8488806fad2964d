// RefPack, also called QFS: literals, and copies of earlier output.
#include "ea/files/codecs.hpp"

namespace ripkit::ea {
namespace {

/// The longest copy, 1,028 bytes, takes a command of 4.
constexpr std::size_t most_growth = 257;

struct Command {
  std::size_t literals;
  std::size_t length = 0;
  std::size_t distance = 0;
  bool last = false;
};

Command read_command(Reader& stream) {
  const std::size_t first = stream.u8();
  if (first < 0x80) {
    return {first & 3U, 3 + bits(first, 2, 3), 1 + (first >> 5U << 8U) + stream.u8()};
  }
  if (first < 0xC0) {
    const std::size_t second = stream.u8();
    return {second >> 6U, 4 + (first & 63U), 1 + ((second & 63U) << 8U) + stream.u8()};
  }
  if (first < 0xE0) {
    const std::size_t high = stream.u8();
    const std::size_t distance = 1 + (bits(first, 4, 1) << 16U) + (high << 8U) + stream.u8();
    return {first & 3U, 5 + (bits(first, 2, 2) << 8U) + stream.u8(), distance};
  }
  return first < 0xFC ? Command{4 + 4 * (first & 31U)} : Command{.literals = first & 3U, .last = true};
}

void copy_literals(Reader& stream, std::uint8_t* to, std::size_t count) {
  const Bytes ahead = stream.rest();
  stream.skip(count);
  if (count <= copy_chunk && ahead.size() >= copy_chunk) {
    std::memcpy(to, ahead.data(), copy_chunk);
  } else {
    std::copy_n(ahead.data(), count, to);
  }
}

void copy_match(std::uint8_t* to, std::size_t distance, std::size_t length) {
  const std::uint8_t* const end = to + length;
  // A copy that overlaps itself repeats a pattern, so each pass doubles the distance that is safe.
  for (; distance < copy_chunk && to < end; to += distance, distance *= 2) {
    std::memmove(to, to - distance, copy_chunk);
  }
  for (; to < end; to += copy_chunk) {
    std::memcpy(to, to - distance, copy_chunk);
  }
}

}  // namespace

Blob decode_refpack(Reader stream, std::size_t capacity) {
  const std::shared_ptr<std::uint8_t[]> memory =
      std::make_unique_for_overwrite<std::uint8_t[]>(std::min(capacity, stream.remaining() * most_growth) + copy_chunk);
  std::uint8_t* const output = memory.get();
  for (std::size_t size = 0;;) {
    const std::uint64_t offset = stream.offset();
    const Command command = read_command(stream);
    if (command.literals + command.length > capacity - size) {
      fail_overflow(offset, capacity);
    }
    copy_literals(stream, output + size, command.literals);
    size += command.literals;
    if (command.distance > size) {
      fail(Code::malformed, "offset {:#x}: a copy starts before the first byte of the output", offset);
    }
    copy_match(output + size, command.distance, command.length);
    size += command.length;
    // Some writers use the stop code only to carry left-over literals. Padding may follow all the same.
    if (command.last || (size == capacity && chars_of(stream.rest()).find_first_not_of('\0') == std::string::npos)) {
      return {memory, {output, size}};
    }
  }
}

Buffer peek_refpack(Reader stream, std::size_t size) {
  Buffer output;
  while (output.size() < size) {
    const Command command = read_command(stream);
    output.append_range(stream.bytes(command.literals));
    if (command.last || command.distance > output.size()) {
      break;
    }
    for (std::size_t i = 0; i < command.length; ++i) {
      output.push_back(output[output.size() - command.distance]);
    }
  }
  return output;
}

}  // namespace ripkit::ea
