// D8G: one layer of a track's geometry.
#pragma once

#include "juiced/shape.hpp"

namespace ripkit::juiced {

struct TrackLayer {
  Blob bytes;
  std::vector<Part> meshes;
  /// Where each mesh's matrices end in `matrices`.
  std::vector<std::size_t> matrix_ends;
  std::vector<glm::mat4> matrices;

  /// One for each instance. A mesh without any is in world space already.
  std::span<const glm::mat4> matrices_of(std::size_t mesh) const {
    return std::span(matrices).first(matrix_ends[mesh]).subspan(mesh == 0 ? 0 : matrix_ends[mesh - 1]);
  }
};

TrackLayer read_d8g(const Blob& bytes, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::juiced
