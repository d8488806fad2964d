#pragma once

#include "ea/files/pixel_types.hpp"
#include "ripkit/options.hpp"

// Transparency that differs from what a file stores.
namespace ripkit::ea {

inline Rgb rgb_of(Rgba color) { return {color.r, color.g, color.b}; }

/// The colour that `key` makes transparent in pixels or a palette of `type`.
std::optional<Rgb> keyed_color(const ColorKey& key, const PixelType& type);

/// Whether it depends on the colours if their alpha is doubled.
bool guesses_alpha_range(const ColorKey& key, const PixelType& type);
/// Whether `colors` are of the PS2's kind and stay within its range, where 0x80 is opaque.
bool has_half_alpha(const PixelType& type, std::span<const Rgba> colors);
void double_alpha(std::span<Rgba> colors);

/// Clears the colours that `key` names by their value. They are pixels or a palette of `type`.
void clear_keyed_colors(const ColorKey& key, const PixelType& type, std::span<Rgba> colors);

/// A quick test that needs no pixels. If it is false, so is key_changes().
bool key_may_change(const ColorKey& key, const PixelType& type);
/// Whether `colors` come out differently with `key` than with the default.
bool key_changes(const ColorKey& key, const PixelType& type, std::span<const Rgba> colors);

}  // namespace ripkit::ea
