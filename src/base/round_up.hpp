#pragma once

#include <cstdint>

namespace ripkit {

constexpr std::uint64_t round_up(std::uint64_t number, std::uint64_t step) { return (number + step - 1) / step * step; }

}  // namespace ripkit
