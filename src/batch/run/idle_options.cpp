#include "batch/run/idle_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ripkit {

std::vector<std::string> notes_on_idle_options(const Batch& batch, const std::set<std::string>& applied) {
  const Options& options = batch.options;
  std::vector<std::string> notes;
  const auto check = [&](bool given, std::string_view option, std::string_view why, std::string_view mark = {}) {
    if (given && !applied.contains(std::string(mark.empty() ? option : mark))) {
      notes.push_back(fmt::format("{} had no effect: {}", option, why));
    }
  };
  if (batch.target && is_for_images(*batch.target) && !batch.preview && (options.paint || options.scale != 1)) {
    notes.push_back(fmt::format("{} had no effect: --to {} gives the textures as they are stored",
                                options.paint ? "--paint" : "--scale", extension_of(*batch.target).substr(1)));
    return notes;
  }
  check(options.paint.has_value(), "--paint", "no input has a part that takes paint");
  check(options.palette.has_value(), "--palette", "no image lacks a palette");
  check(options.color_key.kind != ColorKey::Kind::automatic, "--color-key", "no image is of a kind that it applies to");
  check(options.mips, "--mips", "no image has mip levels");
  check(!options.bake_lighting, "--no-baked-light", "no input has light to bake");
  check(!options.lift_decals, "--no-decal-lift", "no input has decals");
  check(!options.animations.empty(), "--animation", "it fits no skeleton of any input");
  check(options.scale != 1, "--scale", "no input is a model", model_options);
  check(options.lod || options.all_lods, "--lod", "no input is a model", model_options);
  check(batch.merge, "--merge", "no input is a model", model_options);
  check(options.only == AssetKind::models, "--only models", "no input has images of its own", only_option);
  check(options.only == AssetKind::images, "--only images", "no input is a model", only_option);
  for (const std::string& pattern : options.nodes) {
    check(true, node_option(pattern), "no model has such a node");
  }
  check(batch.view != View{}, "--size or --view", "they are for previews (add --preview)", preview_options);
  check(!batch.allowed.empty() && !batch.strict, "--allow", "it needs --strict");
  // Whoever asks for all layers does not expect each to be there.
  if (options.layers.size() < layer_names.size()) {
    for (const Layer layer : options.layers) {
      check(true, fmt::format("--with {}", layer_names.at(std::to_underlying(layer))), "no input has that layer");
    }
  }
  return notes;
}

}  // namespace ripkit
