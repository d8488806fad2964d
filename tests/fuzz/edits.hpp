#pragma once

#include "batch/run/asset_sink.hpp"
#include "fuzz/case.hpp"
#include "ripkit/format.hpp"

// The way back. These throw Error for what ripkit refuses, and std::logic_error if it does something wrong.
namespace ripkit::fuzz {

/// Targets that are no format. The input of a case is an original, and its file `edit` is what a user has saved.
inline constexpr std::string_view pack_gltf = "pack-gltf";
inline constexpr std::string_view pack_png = "pack-png";

constexpr bool is_pack_target(std::string_view name) { return name == pack_gltf || name == pack_png; }

/// The seeds of those two.
std::vector<Seed> edit_seeds();

/// Takes the file `edit` of `files` for an edit of the model, or of the first picture.
void put_saved_edit(const BuiltAsset& built, const build::Files& files, std::string_view target);

/// Moves the model, and changes a pixel of the first picture.
void put_small_edits(const BuiltAsset& built);

/// Makes the first member of an archive longer, or changes a byte under a layer of compression.
void rewrite(const Source& file, const Format* format);

}  // namespace ripkit::fuzz
