#include "juiced/scene/lod_filter.hpp"

#include <cmath>

#include "ripkit/limits.hpp"
#include "ripkit/text.hpp"

namespace ripkit::juiced {
namespace {

bool is_ever_drawn(const MeshPart* part) { return !part->hidden && !part->range.empty(); }

float metres_of(float squared_centimetres) { return std::sqrt(squared_centimetres) / 100; }

}  // namespace

std::vector<float> lod_distances(const std::vector<const MeshPart*>& parts) {
  std::vector<float> levels;
  for (const MeshPart* part : parts) {
    if (is_ever_drawn(part)) {
      levels.push_back(part->range.nearest());
    }
  }
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  levels.resize(std::clamp<std::size_t>(levels.size(), 1, limits::juiced_lods));
  return levels;
}

LodFilter::LodFilter(const BuildContext& context, const std::vector<const MeshPart*>& parts,
                     const std::vector<float>& offered, Fallback fallback)
    : with_hidden_(context.options.layers.contains(Layer::hidden)) {
  const std::size_t level = context.selection.lod.value_or(0);
  const std::size_t hidden = std::ranges::count_if(parts, [](const MeshPart* part) { return part->hidden; });
  if (std::ranges::none_of(parts, is_ever_drawn)) {
    everything_ = parts.size() > (with_hidden_ ? hidden : 0);
  } else {
    // A layer that was asked for may come into view before all else.
    distance_ = level == 0 ? lod_distances(parts).front() : offered.at(level);
    everything_ = level == 0 && distance_ > 0 && fallback == Fallback::everything;
    context.outline.set("lod distance in metres", metres_of(distance_));
  }
  if (everything_) {
    context.diagnostics.warn(Code::repaired, "the game draws none of it up close, so all of it is taken");
    return;
  }
  if (level == 0 && distance_ > 0) {
    context.diagnostics.warn(Code::repaired, fmt::format("the game draws none of it up close, so what it draws from "
                                                         "{:.3g} m is taken",
                                                         metres_of(distance_)));
  }
  const std::size_t others =
      std::ranges::count_if(parts, [&](const MeshPart* part) { return !part->hidden && !shows(*part); });
  if (others > 0 && !context.selection.lod) {
    context.diagnostics.note(Code::left_out, fmt::format("left out: {} for other distances (add --lod 0 to {}, or all)",
                                                         counted(others, "mesh", "meshes"), offered.size() - 1));
  }
  if (hidden > 0) {
    context.wants(Layer::hidden, counted(hidden, "mesh", "meshes") + " for shadows and reflections only");
  }
}

}  // namespace ripkit::juiced
