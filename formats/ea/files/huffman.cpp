// EA's Huffman coding: canonical codes, with an escape for runs.
#include <numeric>

#include "ea/files/codecs.hpp"

namespace ripkit::ea {
namespace {

/// Top bit first. Zeros follow the end, to be looked at but not consumed.
class BitReader {
 public:
  explicit BitReader(Reader stream) : stream_(stream) { stream_.set_order(std::endian::big); }

  /// The next 32 bits.
  std::uint32_t peek() {
    if (count_ < 32) {
      refill();
    }
    return static_cast<std::uint32_t>(held_ >> 32U);
  }

  /// At most what peek() has shown.
  void skip(unsigned count) {
    if (count > count_) [[unlikely]] {
      fail(Code::truncated, "offset {:#x}: the stream ends without its end marker", stream_.offset());
    }
    held_ <<= count;
    count_ -= count;
  }

  std::uint32_t take(unsigned count) {
    const std::uint32_t value = peek() >> (32 - count);
    skip(count);
    return value;
  }

  /// As many zeros as the value has bits past the second, a one, and the value.
  std::uint32_t number() {
    const unsigned zeros = std::min(std::countl_zero(peek()), 31);
    skip(zeros + 1);
    if (zeros > 28) {
      fail(Code::malformed, "offset {:#x}: a number is longer than 30 bits", offset());
    }
    return take(zeros + 2) + (4U << zeros) - 4;
  }

  std::uint64_t offset() const { return stream_.offset() - count_ / 8; }

 private:
  void refill() {
    if (stream_.remaining() >= 4) [[likely]] {
      held_ |= std::uint64_t{stream_.u32()} << (32 - count_);
      count_ += 32;
      return;
    }
    for (; !stream_.at_end(); count_ += 8) {
      held_ |= std::uint64_t{stream_.u8()} << (56 - count_);
    }
  }

  Reader stream_;
  std::uint64_t held_ = 0;
  unsigned count_ = 0;
};

class CodeTable {
 public:
  explicit CodeTable(BitReader& stream) {
    std::vector<std::uint8_t> unused(256);
    std::ranges::iota(unused, 0);
    std::size_t cursor = 0;
    std::uint32_t start = 0;
    for (const std::uint8_t length : read_lengths(stream)) {
      cursor = (cursor + stream.number()) % unused.size();
      const Entry entry{unused[cursor], length};
      unused.erase(unused.begin() + static_cast<std::ptrdiff_t>(cursor));
      if (length <= quick_bits) {
        std::fill_n(&quick_[start >> (longest - quick_bits)], 1U << (quick_bits - length), entry);
      } else {
        slow_.insert(slow_.end(), 1U << (longest - length), entry);
      }
      start += 1U << (longest - length);
    }
  }

  std::uint8_t decode(BitReader& stream) const {
    const std::uint32_t ahead = stream.peek() >> (32 - longest);
    Entry entry = quick_[ahead >> (longest - quick_bits)];
    if (entry.length == 0) [[unlikely]] {
      entry = slow_[slow_.size() - (code_space - ahead)];
    }
    stream.skip(entry.length);
    return entry.symbol;
  }

 private:
  static constexpr unsigned longest = 16;
  static constexpr unsigned quick_bits = 12;
  static constexpr std::uint64_t code_space = 1U << longest;

  struct Entry {
    std::uint8_t symbol;
    std::uint8_t length;
  };

  /// One for each code, shortest first. They fill the code space exactly.
  static Buffer read_lengths(BitReader& stream) {
    Buffer lengths;
    std::uint64_t used = 0;
    for (std::uint8_t length = 1; used < code_space; ++length) {
      const std::uint64_t count = stream.number();
      used += count << (longest - length);
      if (used > code_space || lengths.size() + count > 256 || (length == longest && used < code_space)) {
        fail(Code::malformed, "offset {:#x}: the counts of code lengths do not make a Huffman code", stream.offset());
      }
      lengths.insert(lengths.end(), count, length);
    }
    return lengths;
  }

  std::array<Entry, 1U << quick_bits> quick_{};
  /// The end of the code space, where the long codes are.
  std::vector<Entry> slow_;
};

/// A run can be of any length, so the size of the stream sets no bound: the output grows as it is filled.
Buffer decode_symbols(BitReader stream, const CodeTable& table, std::uint8_t escape, std::size_t capacity,
                      std::size_t first_guess) {
  Buffer output(std::min(capacity, first_guess));
  std::span<std::uint8_t> room = output;
  std::size_t size = 0;
  while (true) {
    std::uint8_t byte = table.decode(stream);
    std::size_t count = 1;
    if (byte == escape) [[unlikely]] {
      if (const std::size_t run = stream.number(); run > 0) {
        if (size == 0) {
          fail(Code::malformed, "offset {:#x}: a run has no byte to repeat", stream.offset());
        }
        byte = room[size - 1];
        count = run;
      } else if (stream.take(1) == 1) {
        break;
      } else {
        byte = static_cast<std::uint8_t>(stream.take(8));
      }
    }
    if (count > room.size() - size) [[unlikely]] {
      if (count > capacity - size) {
        fail_overflow(stream.offset(), capacity);
      }
      output.resize(std::min(capacity, 2 * size + count));
      room = output;
    }
    room[size] = byte;
    std::fill_n(room.data() + size + 1, count - 1, byte);
    size += count;
  }
  output.resize(size);
  return output;
}

}  // namespace

Blob decode_huffman(Reader stream, std::size_t capacity, unsigned sums) {
  const std::uint8_t escape = stream.u8("escape");
  BitReader coded(stream);
  const CodeTable table(coded);
  Buffer output = decode_symbols(coded, table, escape, capacity, 8 * stream.remaining());
  for (unsigned pass = 0; pass < sums; ++pass) {
    std::partial_sum(output.begin(), output.end(), output.begin(), std::plus<std::uint8_t>());
  }
  return Blob::own(std::move(output));
}

}  // namespace ripkit::ea
