#pragma once

#include <array>
#include <cstdint>

namespace ripkit {

/// The pixels of one BC7 block, each an Rgba as one word. The reserved mode gives transparent black.
std::array<std::uint32_t, 16> decode_bc7_block(std::uint64_t low, std::uint64_t high);

}  // namespace ripkit
