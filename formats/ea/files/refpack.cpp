// RefPack, also called QFS: literals, and copies of earlier output.
#include "ea/files/refpack.hpp"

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

/// Left to itself GCC calls this and each read in it, which makes unpacking take twice as long.
[[gnu::always_inline, gnu::flatten]] inline Command read_command(Reader& stream) {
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

constexpr std::size_t most_carried = 3;

/// Writes into memory that is known to be large enough, with `most_carried` bytes to spare.
class CommandWriter {
 public:
  explicit CommandWriter(std::uint8_t* start) : next_(start) {}

  void copy(Bytes literals_before, const RefPackCopy& copy) {
    const Bytes carried = runs(literals_before);
    const std::uint32_t back = copy.distance - 1;
    switch (refpack_command_size(copy.length, copy.distance)) {
      case 2:
        put(back >> 8U << 5U | (copy.length - 3) << 2U | carried.size(), back);
        break;
      case 3:
        put(0x80U | (copy.length - 4), carried.size() << 6U | back >> 8U, back);
        break;
      default:
        put(0xC0U | back >> 16U << 4U | (copy.length - 5) >> 8U << 2U | carried.size(), back >> 8U, back,
            copy.length - 5);
    }
    // A copy has at least 3 bytes, so these can be read. Whatever is too much gets overwritten.
    std::memcpy(next_, carried.data(), most_carried);
    next_ += carried.size();
  }

  void stop(Bytes literals_before) {
    const Bytes carried = runs(literals_before);
    put(0xFCU | carried.size());
    next_ = std::ranges::copy(carried, next_).out;
  }

 private:
  /// The low byte of each.
  void put(auto... values) { ((*next_++ = static_cast<std::uint8_t>(values)), ...); }

  /// Writes all but the last 0 to 3, and gives those.
  Bytes runs(Bytes literals) {
    while (literals.size() >= 4) {
      const std::size_t count = std::min<std::size_t>(literals.size() / 4 * 4, refpack_longest_run);
      put(0xE0U | (count / 4 - 1));
      next_ = std::copy_n(literals.data(), count, next_);
      literals = literals.subspan(count);
    }
    return literals;
  }

  std::uint8_t* next_;
};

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

std::vector<RefPackCopy> read_refpack_copies(Reader stream, std::size_t size) {
  std::vector<RefPackCopy> copies;
  copies.reserve(stream.remaining() / 2);
  for (std::size_t at = 0; at < size;) {
    const Command command = read_command(stream);
    stream.skip(command.literals);
    at += command.literals;
    if (command.length > 0) {
      copies.emplace_back(at, command.length, command.distance);
      at += command.length;
    }
  }
  return copies;
}

void write_refpack(Buffer& stream, Bytes data, std::span<const RefPackCopy> copies) {
  const std::size_t start = stream.size();
  const std::size_t end = start + refpack_size({0, static_cast<std::uint32_t>(data.size())}, copies) + 1;
  stream.resize(end + most_carried);
  CommandWriter commands(&stream[start]);
  std::size_t done = 0;
  for (const RefPackCopy& copy : copies) {
    commands.copy(data.subspan(done, copy.at - done), copy);
    done = copy.end();
  }
  commands.stop(data.subspan(done));
  stream.resize(end);
}

std::size_t refpack_size(Stretch stretch, std::span<const RefPackCopy> copies) {
  std::size_t size = 0;
  std::uint32_t done = stretch.begin;
  for (const RefPackCopy& copy : copies) {
    size += refpack_literals_size(copy.at - done) + refpack_command_size(copy.length, copy.distance);
    done = copy.end();
  }
  return size + refpack_literals_size(stretch.end - done);
}

}  // namespace ripkit::ea
