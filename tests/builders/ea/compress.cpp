// Plain encoders that use every kind of command. None tries to be small.
#include <numeric>
#include <utility>

#include "builders/ea/files.hpp"

namespace ripkit::build::ea {
namespace {

/// Writes all but the last 0 to 3, which the next command has to carry.
Bytes put_literals(Writer& stream, Bytes literals) {
  while (literals.size() >= 4) {
    const std::size_t count = std::min<std::size_t>(literals.size() / 4 * 4, 112);
    stream.u8(0xE0 + count / 4 - 1).bytes(literals.first(count));
    literals = literals.subspan(count);
  }
  return literals;
}

void put_copy(Writer& stream, Bytes literals, std::size_t length, std::size_t distance) {
  const std::size_t back = distance - 1;
  if (length <= 10 && distance <= 1024) {
    stream.u8(back >> 8U << 5U | (length - 3) << 2U | literals.size()).u8(back);
  } else if (length <= 67 && distance <= 16384) {
    stream.u8(0x80 | (length - 4)).u16(literals.size() << 14U | back);
  } else {
    stream.u8(0xC0 | back >> 16U << 4U | (length - 5) >> 8U << 2U | literals.size()).u16(back).u8(length - 5);
  }
  stream.bytes(literals);
}

Buffer refpack(Bytes bytes) {
  const std::uint8_t* const data = bytes.data();
  Writer stream(std::endian::big);
  std::vector<std::size_t> last_seen(1U << 14U);
  std::size_t written = 0;
  for (std::size_t at = 0; at + 5 <= bytes.size();) {
    const std::size_t hash = (data[at] * 961 + data[at + 1] * 31 + data[at + 2] + data[at + 4] * 97) % last_seen.size();
    const std::size_t distance = at - std::exchange(last_seen[hash], at);
    const std::size_t longest = distance > 0 && distance <= 131072 ? std::min<std::size_t>(1028, bytes.size() - at) : 0;
    std::size_t length = 0;
    while (length < longest && data[at + length] == data[at + length - distance]) {
      ++length;
    }
    if (length < 5) {
      ++at;
      continue;
    }
    put_copy(stream, put_literals(stream, bytes.subspan(written, at - written)), length, distance);
    written = at += length;
  }
  const Bytes rest = put_literals(stream, bytes.subspan(written));
  return stream.u8(0xFC + rest.size()).bytes(rest).data();
}

class BitWriter {
 public:
  void put(std::size_t value, std::size_t count) {
    for (; count > 0; --count, ++size_) {
      bytes.resize(size_ / 8 + 1);
      bytes.back() |= (value >> (count - 1) & 1U) << (7 - size_ % 8);
    }
  }

  void number(std::size_t value) { put(value + 4, 2 * std::bit_width(value + 4) - 3); }

  Buffer bytes;

 private:
  std::size_t size_ = 0;
};

/// Bytes 0 to 15 take 1 to 16 bits, and the escape 16. The rest are escaped.
Buffer huffman(Bytes data) {
  constexpr std::uint8_t escape = 16;
  BitWriter stream;
  const auto put_symbol = [&](std::size_t symbol) {
    symbol == escape ? stream.put(0xFFFF, 16) : stream.put((2U << symbol) - 2, symbol + 1);
  };
  stream.put(escape, 8);
  for (int length = 1; length <= 16; ++length) {
    stream.number(length < 16 ? 1 : 2);
  }
  for (int symbol = 0; symbol <= escape; ++symbol) {
    stream.number(0);
  }
  for (std::size_t at = 0; at < data.size();) {
    std::size_t run = 0;
    while (at > 0 && at + run < data.size() && data[at + run] == data[at - 1]) {
      ++run;
    }
    put_symbol(run > 0 ? escape : std::min(data[at], escape));
    if (run > 0 || data[at] >= escape) {
      stream.number(run);
      stream.put(data[at], run > 0 ? 0 : 9);
    }
    at += std::max<std::size_t>(run, 1);
  }
  put_symbol(escape);
  stream.number(0);
  stream.put(1, 1);
  return stream.bytes;
}

/// F1 stands for two zeros, F2 for four, and so on to F6.
Buffer byte_pairs(Bytes data) {
  constexpr std::uint8_t escape = 0xF0;
  constexpr unsigned pairs = 6;
  Writer stream;
  stream.u8(escape).u8(pairs);
  for (unsigned pair = 1; pair <= pairs; ++pair) {
    const unsigned half = pair == 1 ? 0 : escape + pair - 1;
    stream.u8(escape + pair).u8(half).u8(half);
  }
  for (std::size_t at = 0; at < data.size();) {
    std::size_t zeros = 0;
    while (zeros < 1U << pairs && at + zeros < data.size() && data[at + zeros] == 0) {
      ++zeros;
    }
    if (zeros >= 2) {
      stream.u8(escape + std::bit_width(zeros) - 1);
      at += std::bit_floor(zeros);
    } else {
      (data[at] >= escape ? stream.u8(escape) : stream).u8(data[at]);
      ++at;
    }
  }
  return stream.u8(escape).u8(0).data();
}

}  // namespace

Buffer compress(std::uint8_t method, Bytes data) {
  const unsigned codec = method & 0x7EU;
  Buffer filtered(data.begin(), data.end());
  for (unsigned pass = 0x30; codec != 0x46 && pass < codec; pass += 2) {
    std::adjacent_difference(filtered.begin(), filtered.end(), filtered.begin());
  }
  const Buffer body = codec == 0x10 ? refpack(data) : codec == 0x46 ? byte_pairs(data) : huffman(filtered);
  Writer stream(std::endian::big);
  const auto put_size = [&](std::size_t size) { method >= 0x80 ? stream.u32(size) : stream.u24(size); };
  stream.u8(method).u8(0xFB);
  if (method % 2 == 1) {
    put_size(body.size());
  }
  put_size(data.size());
  return stream.bytes(body).data();
}

}  // namespace ripkit::build::ea
