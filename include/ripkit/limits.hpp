#pragma once

#include <cstdint>

/// Input past one of these is refused. docs/limits.md sets each against the largest real case.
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
/// In metres from the origin. Anything farther is damage, and would overflow a float once transformed.
inline constexpr float coordinate = 1e9F;

inline constexpr std::uint64_t gltf_bytes = 2047 * mebibyte;

/// Juiced: routes of one track; indices that the parts of a mesh may use twice; levels of detail on offer, counted
/// from the best; and paint jobs baked for one scene.
inline constexpr std::uint64_t juiced_routes = 256;
inline constexpr std::uint64_t juiced_reused_indices = 4'000'000;
inline constexpr std::uint64_t juiced_lods = 32;
inline constexpr std::uint64_t juiced_paint_jobs = 64;

/// Ocarina of Time: display lists that call one another, which is the microcode's own limit; the commands that the
/// lists of one scene may run, as a base and for each byte of its rooms; and the materials and texture pixels of one
/// scene, baked ones included.
inline constexpr std::uint64_t oot_list_depth = 18;
inline constexpr std::uint64_t oot_commands = 200'000;
inline constexpr std::uint64_t oot_commands_per_byte = 1;
inline constexpr std::uint64_t oot_materials = 16'384;
inline constexpr std::uint64_t oot_pixels = 64 * mebibyte;

/// EA shapes: records in the chain of one entry; and how many times over the entries of an archive, or the members
/// of a container, may use its bytes.
inline constexpr std::uint64_t shape_records = 64;
inline constexpr std::uint64_t shape_reuse = 64;

/// XBG: levels of detail, variants and materials of one model; parameters of one material; bytes of a name or path;
/// indices that the draws of a model may use twice; and mesh records that a search for them may try.
inline constexpr std::uint64_t xbg_lods = 32;
inline constexpr std::uint64_t xbg_variants = 256;
inline constexpr std::uint64_t xbg_materials = 1024;
inline constexpr std::uint64_t xbg_parameters = 512;
inline constexpr std::uint64_t xbg_name_bytes = 1024;
inline constexpr std::uint64_t xbg_reused_indices = 1'000'000;
inline constexpr std::uint64_t xbg_searched_records = 1'000'000;

/// VDrift: the top-level sections and wheels of one car, and the lights on one part.
inline constexpr std::uint64_t vdrift_car_sections = 4096;
inline constexpr std::uint64_t vdrift_lights = 16;

/// A preview's sides, and how many times over its triangles may cover it.
inline constexpr std::uint64_t preview_side = 4096;
inline constexpr std::uint64_t preview_overdraw = 2000;

/// Not a refusal: work waits while the inputs and images in progress would need more than this.
inline constexpr std::uint64_t working_memory = 1024 * mebibyte;

}  // namespace ripkit::limits
