// Runs the combiner ahead of time, under white shade, because a glTF material has one colour texture.
#pragma once

#include "hardware/n64/combiner.hpp"
#include "hardware/n64/texture_store.hpp"

namespace ripkit::n64 {

struct TiledImage {
  std::shared_ptr<const Pixels> pixels;
  std::array<Axis, 2> axes;
};

glm::vec4 mean_color(std::span<const Rgba> colors);

/// The formula over each pixel of `image` as texel `number`, with `other` as the other texel.
Pixels bake_one(const Formula& formula, Pixels image, std::size_t number, glm::vec4 other);

/// An axis that spans the longer period of two at the finer detail. Nothing if no image of a fair size can.
std::optional<Axis> common_axis(const Axis& a, const Axis& b);

/// The formula over two tiles, along axes from common_axis.
Pixels bake_two(Formula formula, const std::array<TiledImage, 2>& tiles, const std::array<Axis, 2>& axes);

}  // namespace ripkit::n64
