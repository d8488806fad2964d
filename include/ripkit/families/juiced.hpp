#pragma once

#include <cstdint>

namespace ripkit::limits {

/// Juiced: routes of one track; indices that the parts of a mesh may use twice; levels of detail on offer, counted
/// from the best; and paint jobs baked for one scene.
inline constexpr std::uint64_t juiced_routes = 256;
inline constexpr std::uint64_t juiced_reused_indices = 4'000'000;
inline constexpr std::uint64_t juiced_lods = 32;
inline constexpr std::uint64_t juiced_paint_jobs = 64;

}  // namespace ripkit::limits
