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

std::uint32_t crc32(Bytes data);

}  // namespace ripkit
