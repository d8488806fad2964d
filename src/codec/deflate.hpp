#pragma once

#include <optional>

#include "ripkit/bytes.hpp"

namespace ripkit {

/// `trial` is quick, and ranks inputs as `thorough` would.
enum class Effort { fastest, trial, thorough };

/// A zlib stream. The same input always gives the same bytes.
Buffer zlib_compress(Bytes data, Effort effort);

/// Unpacks a zlib stream and gives its length; nothing if it is damaged or longer than `output`.
std::optional<std::size_t> zlib_decompress(Bytes stream, std::span<std::uint8_t> output);

/// The same for a stream without zlib's header and checksum.
std::optional<std::size_t> inflate_raw(Bytes stream, std::span<std::uint8_t> output);
/// Fills `output` from the start of such a stream. False if that is damaged, or `start` is too short.
bool inflate_start(Bytes start, std::span<std::uint8_t> output);

/// How many bytes one byte of a stream can unpack to.
inline constexpr std::uint64_t most_deflate_growth = 1032;

std::uint32_t crc32(Bytes data);

}  // namespace ripkit
