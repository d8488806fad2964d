#pragma once

#include "base/reader.hpp"

// Each decoder starts after the header, runs to its end marker, and throws rather than give more than `capacity` bytes.
// None allocates more than its stream can fill.
namespace ripkit::ea {

/// Decoders copy this many bytes in one move, so their output has that much room to spare.
inline constexpr std::size_t copy_chunk = 16;

/// Needs no end marker if the stream ends with exactly `capacity` bytes.
Blob decode_refpack(Reader stream, std::size_t capacity);
/// At least the first `size` bytes, unless the output is shorter.
Buffer peek_refpack(Reader stream, std::size_t size);
/// `sums` is how many times the output is replaced by its running sum.
Blob decode_huffman(Reader stream, std::size_t capacity, unsigned sums);
Blob decode_byte_pairs(Reader stream, std::size_t capacity);

[[noreturn]] inline void fail_overflow(std::uint64_t offset, std::size_t capacity) {
  fail(Code::malformed, "offset {:#x}: the stream holds more than the {} bytes that its header declares", offset,
       capacity);
}

}  // namespace ripkit::ea
