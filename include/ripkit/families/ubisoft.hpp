#pragma once

#include <cstdint>

namespace ripkit::limits {

/// XBG: levels of detail, variants and materials of one model; parameters of one material; bytes of a name or path;
/// indices that the draws of a model may use twice; and mesh records that a search for them may try.
inline constexpr std::uint64_t xbg_lods = 32;
inline constexpr std::uint64_t xbg_variants = 256;
inline constexpr std::uint64_t xbg_materials = 1024;
inline constexpr std::uint64_t xbg_parameters = 512;
inline constexpr std::uint64_t xbg_name_bytes = 1024;
inline constexpr std::uint64_t xbg_reused_indices = 1'000'000;
inline constexpr std::uint64_t xbg_searched_records = 1'000'000;

}  // namespace ripkit::limits
