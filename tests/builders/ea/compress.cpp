// Plain encoders that use every kind of command. None tries to be small.
#include <numeric>
#include <utility>

#include "builders/ea/files.hpp"
#include "ea/files/refpack.hpp"

namespace ripkit::build::ea {
namespace {

/// Greedy, so that the samples keep their bytes whatever becomes of the real search.
Buffer refpack(Bytes bytes) {
  const std::uint8_t* const data = bytes.data();
  std::vector<ripkit::ea::RefPackCopy> copies;
  std::vector<std::size_t> last_seen(1U << 14U);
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
    copies.emplace_back(at, length, distance);
    at += length;
  }
  Buffer stream;
  ripkit::ea::write_refpack(stream, bytes, copies);
  return stream;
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
