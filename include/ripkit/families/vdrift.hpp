#pragma once

#include <cstdint>

namespace ripkit::limits {

/// VDrift: the top-level sections and wheels of one car, and the lights on one part.
inline constexpr std::uint64_t vdrift_car_sections = 4096;
inline constexpr std::uint64_t vdrift_lights = 16;

}  // namespace ripkit::limits
