#pragma once

#include <cstdint>

#include "ripkit/families/ea.hpp"
#include "ripkit/families/juiced.hpp"
#include "ripkit/families/ubisoft.hpp"
#include "ripkit/families/vdrift.hpp"
#include "ripkit/families/zelda.hpp"

/// Input past one of these, or one of its family's own, is refused. docs/limits.md sets each against the largest real
/// case.
namespace ripkit::limits {

inline constexpr std::uint64_t mebibyte = 1U << 20U;

/// A file or member that is read whole. A container is read member by member and may be any size.
inline constexpr std::uint64_t file_bytes = 512 * mebibyte;
inline constexpr std::uint64_t text_bytes = 32 * mebibyte;
inline constexpr std::uint64_t unpacked_bytes = 512 * mebibyte;

inline constexpr std::uint64_t image_side = 16384;
inline constexpr std::uint64_t image_pixels = std::uint64_t{8192} * 8192;
/// Each is a pass over the whole picture, however few bytes it has.
inline constexpr std::uint64_t jpeg_scans = 100;

/// Containers, compression or the sections of a text file, one inside another.
inline constexpr std::uint64_t nesting = 16;
/// Members of one input, at all depths together; and the pictures of one DDS file.
inline constexpr std::uint64_t members = 1'000'000;
/// A name that is repeated for all that bears it: a container's inside another, a kind of surface.
inline constexpr std::uint64_t name_bytes = 4096;

/// Text files that include one another: how deep, and how many in all.
inline constexpr std::uint64_t reference_depth = 16;
inline constexpr std::uint64_t references = 100'000;

inline constexpr std::uint64_t nodes = 1'000'000;
/// Distinct ones.
inline constexpr std::uint64_t primitives = 200'000;
/// Vertices and indices of a scene, each counted once for every instance.
inline constexpr std::uint64_t drawn_vertices = 50'000'000;
inline constexpr std::uint64_t drawn_indices = 150'000'000;
/// Translations and rotations in all animations of a scene.
inline constexpr std::uint64_t animation_keys = 10'000'000;
/// In metres from the origin. Anything farther is damage, and would overflow a float once transformed.
inline constexpr float coordinate = 1e9F;

inline constexpr std::uint64_t gltf_bytes = 2047 * mebibyte;

/// A preview's sides, and how many times over its triangles may cover it.
inline constexpr std::uint64_t preview_side = 4096;
inline constexpr std::uint64_t preview_overdraw = 2000;

/// Not a refusal: work waits while the inputs and images in progress would need more than this.
inline constexpr std::uint64_t working_memory = 1024 * mebibyte;

}  // namespace ripkit::limits
