// Chooses and finds palette colours. A difference in colour counts as far as alpha lets it show, and the whole range
// of alpha counts for more than any difference in colour.
#pragma once

#include <glm/vec4.hpp>

#include "ripkit/image.hpp"

namespace ripkit {

struct CountedColor {
  Rgba color;
  /// How many pixels have it.
  std::size_t count;
};

/// Finds the entry of a palette that looks most like a colour.
class NearestEntry {
 public:
  /// `palette` must not be empty.
  explicit NearestEntry(std::span<const Rgba> palette);

  /// The first of them, if several are as near.
  std::size_t operator()(Rgba color) const;

 private:
  struct Entry {
    glm::vec4 point;
    float brightness;
    std::size_t index;
  };

  /// Sorted by brightness.
  std::vector<Entry> entries_;
};

/// At most `count` colours which, together with `fixed`, stand well for `colors`. Each is a result of `rounded`.
std::vector<Rgba> quantize(std::span<const CountedColor> colors, std::span<const Rgba> fixed, std::size_t count,
                           const std::function<Rgba(Rgba)>& rounded);

}  // namespace ripkit
