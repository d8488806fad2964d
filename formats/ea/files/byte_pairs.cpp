// EA's "B-tree" coding: a byte may stand for a pair of bytes, each of which may do so again.
#include "ea/files/codecs.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

class PairTable {
 public:
  explicit PairTable(Reader& stream) {
    Reader pairs = stream.records(stream.u8("pair count"), 3, "pairs");
    while (!pairs.at_end()) {
      Entry& entry = entries_[pairs.u8()];
      entry.is_pair = true;
      entry.left = pairs.u8();
      entry.right = pairs.u8();
    }
    for (std::size_t byte = 0; byte < entries_.size(); ++byte) {
      resolve(static_cast<std::uint8_t>(byte), 0);
    }
  }

  std::size_t length(std::uint8_t byte) const { return entries_[byte].length; }

  /// Gives the end of what it wrote.
  std::uint8_t* expand(std::uint8_t byte, std::uint8_t* to) const {
    const Entry& entry = entries_[byte];
    if (entry.length > copy_chunk) [[unlikely]] {
      return expand(entry.right, expand(entry.left, to));
    }
    std::memcpy(to, entry.text.data(), copy_chunk);
    return to + entry.length;
  }

 private:
  struct Entry {
    bool is_pair = false;
    std::uint8_t left = 0;
    std::uint8_t right = 0;
    /// 0 until resolved. It can double with each pair, so it stops just past what any stream may give.
    std::size_t length = 0;
    std::array<std::uint8_t, 2 * copy_chunk> text{};
  };

  const Entry& resolve(std::uint8_t byte, std::size_t depth) {
    Entry& entry = entries_[byte];
    if (depth > entries_.size()) {
      fail(Code::malformed, "byte pair {:02X} expands to itself", byte);
    }
    if (!entry.is_pair) {
      entry.length = 1;
      entry.text[0] = byte;
    } else if (entry.length == 0) {
      const std::size_t sum = resolve(entry.left, depth + 1).length + resolve(entry.right, depth + 1).length;
      entry.length = std::min<std::size_t>(sum, limits::unpacked_bytes + 1);
      if (entry.length <= copy_chunk) {
        expand(entry.right, expand(entry.left, entry.text.data()));
      }
    }
    return entry;
  }

  std::array<Entry, 256> entries_;
};

void read_data(Reader stream, std::uint8_t escape, const auto& on_code, const auto& on_literal) {
  while (true) {
    if (const std::uint8_t byte = stream.u8(); byte != escape) {
      on_code(byte);
    } else if (const std::uint8_t literal = stream.u8(); literal != 0) {
      on_literal(literal);
    } else {
      return;
    }
  }
}

}  // namespace

Blob decode_byte_pairs(Reader stream, std::size_t capacity) {
  const std::uint8_t escape = stream.u8("escape");
  const PairTable table(stream);

  std::uint64_t size = 0;
  read_data(stream, escape, [&](std::uint8_t code) { size += table.length(code); }, [&](std::uint8_t) { ++size; });
  if (size > capacity) {
    fail_overflow(stream.offset(), capacity);
  }

  const std::shared_ptr<std::uint8_t[]> memory = std::make_unique_for_overwrite<std::uint8_t[]>(size + copy_chunk);
  std::uint8_t* to = memory.get();
  read_data(
      stream, escape, [&](std::uint8_t code) { to = table.expand(code, to); },
      [&](std::uint8_t literal) { *to++ = literal; });
  return {memory, {memory.get(), to}};
}

}  // namespace ripkit::ea
