#include "juiced/detail.hpp"

#include <cmath>

#include "ripkit/limits.hpp"
#include "ripkit/text.hpp"

namespace ripkit::juiced {
namespace {

std::vector<float> levels_of(const std::vector<const Part*>& parts) {
  std::vector<float> levels;
  for (const Part* part : parts) {
    if (!part->hidden && !part->range.empty()) {
      levels.push_back(part->range.nearest());
    }
  }
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  levels.resize(std::min<std::size_t>(levels.size(), limits::juiced_lods));
  return levels;
}

float metres_of(float squared_centimetres) { return std::sqrt(squared_centimetres) / 100; }

}  // namespace

Detail::Detail(Context& context, const std::vector<const Part*>& parts, Fallback fallback)
    : with_hidden_(context.options.layers.contains(Layer::hidden)) {
  const std::vector<float> levels = levels_of(parts);
  const std::size_t level = context.choose_lod(std::max<std::size_t>(levels.size(), 1));
  const std::size_t hidden = std::ranges::count_if(parts, [](const Part* part) { return part->hidden; });
  if (levels.empty()) {
    everything_ = parts.size() > (with_hidden_ ? hidden : 0);
  } else {
    distance_ = levels[level];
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
      std::ranges::count_if(parts, [&](const Part* part) { return !part->hidden && !shows(*part); });
  if (others > 0 && !context.options.all_lods) {
    context.diagnostics.note(Code::left_out,
                             fmt::format("left out: {} for other distances (add --lod 0 to {}, or all)",
                                         counted(others, "mesh", "meshes"), context.choices.lods_offered - 1));
  }
  if (hidden > 0) {
    context.wants(Layer::hidden, counted(hidden, "mesh", "meshes") + " for shadows and reflections only");
  }
}

}  // namespace ripkit::juiced
