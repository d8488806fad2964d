#include "hardware/n64/materials.hpp"

#include "base/color.hpp"
#include "hardware/n64/bake.hpp"
#include "model/pixels.hpp"

namespace ripkit::n64 {
namespace {

/// Below this the hardware's coverage comes to nothing.
constexpr float least_coverage = 0.125F;

SurfaceShading::Mapping mapping_for(const std::array<Axis, 2>& axes, bool nearest) {
  // The hardware's linear filter has the centres of texels on whole coordinates.
  const float centre = nearest ? 0 : 0.5F;
  const glm::vec2 size(axes[0].size, axes[1].size);
  return {glm::vec2(axes[0].scale(), axes[1].scale()) / size,
          (centre - glm::vec2(axes[0].origin(), axes[1].origin())) / size};
}

std::optional<std::array<Axis, 2>> common_axes(const Sampling& a, const Sampling& b) {
  const std::optional<Axis> across = common_axis(a.axes[0], b.axes[0]);
  const std::optional<Axis> down = common_axis(a.axes[1], b.axes[1]);
  return across && down ? std::optional(std::array{*across, *down}) : std::nullopt;
}

}  // namespace

struct MaterialLibrary::Draft {
  const Surface& surface;
  Traits traits;
  /// Only the tiles whose texture shows in the result.
  Tiles tiles;
  Material material;
  SurfaceShading shading;
  bool approximate = false;

  bool has_alpha() const { return material.alpha_mode != AlphaMode::opaque; }
  std::size_t first_tile() const { return tiles[0] ? 0 : 1; }
};

const SurfaceShading& MaterialLibrary::shading_of(const Surface& surface) {
  const auto known = shadings_.find(surface);
  if (known != shadings_.end()) {
    return known->second;
  }
  check_limit(shadings_.size() + 1, limit_, "materials");
  return shadings_.emplace(surface, reduce(surface)).first->second;
}

SurfaceShading MaterialLibrary::reduce(const Surface& surface) {
  Draft draft{surface, traits_.of(surface.formula)};
  choose_alpha(draft);
  choose_texture(draft);
  choose_shading(draft);
  Material& material = draft.material;
  material.name = names_.claim(material.base_texture ? scene_.images[material.base_texture->image].name : "color");
  material.base_color = {to_linear(glm::vec3(material.base_color)), draft.has_alpha() ? material.base_color.a : 1};
  material.double_sided = surface.double_sided;
  material.unlit = !surface.lit || lighting_baked_ || !draft.shading.shades_color;
  material.extras = extras_of(draft);
  draft.shading.material = scene_.add(std::move(material));
  return draft.shading;
}

const MaterialLibrary::TextureSummary& MaterialLibrary::summary_of(const Sampling& tile) {
  const auto [found, is_new] = summaries_.try_emplace(*tile.texture);
  if (is_new) {
    const Pixels pixels = to_rgba(*store_[*tile.texture].pixels);
    found->second = {is_opaque(pixels.colors()),
                     std::ranges::all_of(pixels.colors(), [](Rgba color) { return color.a == 0 || color.a == 255; }),
                     mean_color(pixels.colors())};
  }
  return found->second;
}

void MaterialLibrary::choose_alpha(Draft& draft) {
  const Surface& surface = draft.surface;
  const Traits& traits = draft.traits;
  if (surface.alpha == Surface::Alpha::ignored || traits.always_opaque) {
    return;
  }
  bool opaque = !traits.alpha.uses_shade && traits.of_white.a > 0.999F;
  bool cut_out = !traits.alpha.uses_shade;
  for (std::size_t i = 0; i < 2; ++i) {
    if (traits.alpha.uses_texel[i]) {
      opaque &= summary_of(*surface.tiles[i]).opaque;
      cut_out &= summary_of(*surface.tiles[i]).cut_out;
    }
  }
  if (opaque) {
    return;
  }
  draft.material.alpha_mode = surface.alpha == Surface::Alpha::blend ? AlphaMode::blend : AlphaMode::mask;
  draft.material.alpha_cutoff = surface.alpha == Surface::Alpha::threshold
                                    ? static_cast<float>(surface.alpha_threshold) / 255
                                    : std::max(least_coverage, cut_out ? traits.of_white.a / 2 : 0);
}

void MaterialLibrary::choose_texture(Draft& draft) {
  const Surface& surface = draft.surface;
  const Traits& traits = draft.traits;
  for (std::size_t i = 0; i < 2; ++i) {
    if (traits.color.uses_texel[i] || (draft.has_alpha() && traits.alpha.uses_texel[i])) {
      draft.tiles[i] = surface.tiles[i];
    }
  }
  const std::optional<Sampling>& first = draft.tiles[draft.first_tile()];
  if (!first) {
    draft.material.base_color = traits.of_white;
    // The UVs of a texture that is missing stay, for whoever can supply it.
    if (const std::optional<Sampling>& missing = surface.tiles[surface.tiles[0] ? 0 : 1]) {
      draft.shading.mapping = mapping_for(missing->axes, surface.nearest);
    }
    return;
  }

  const bool has_two = draft.tiles[0] && draft.tiles[1];
  const auto common = has_two ? common_axes(*draft.tiles[0], *draft.tiles[1]) : std::nullopt;
  const bool alpha_fits = !draft.has_alpha() || traits.alpha.scales_texel ||
                          (!traits.alpha.uses_texel[draft.first_tile()] && summary_of(*first).opaque);
  const bool as_stored = !has_two && traits.color.scales_texel && alpha_fits;
  const std::array<Axis, 2> axes = common.value_or(first->axes);
  draft.approximate = has_two && !common;
  draft.shading.mapping = mapping_for(axes, surface.nearest);
  draft.material.base_color = as_stored ? traits.of_white : glm::vec4(1);
  draft.material.base_texture = Texture{as_stored ? plain_image(*first->texture) : baked_image(draft, common),
                                        {axes[0].wrap, axes[1].wrap, surface.nearest}};
}

void MaterialLibrary::choose_shading(Draft& draft) {
  const Traits& traits = draft.traits;
  draft.shading.shades_color = traits.color.uses_shade;
  draft.shading.shades_alpha = traits.alpha.uses_shade && draft.has_alpha();
  if (traits.color.shade_multiplies && (traits.alpha.shade_multiplies || !draft.has_alpha())) {
    return;
  }
  SurfaceShading::Estimate estimate{{glm::vec4(1), glm::vec4(1)}, glm::vec4(1)};
  if (draft.material.base_texture) {
    Combiner combiner(draft.surface.formula);
    for (std::size_t i = 0; i < 2; ++i) {
      estimate.texels[i] = draft.tiles[i] ? summary_of(*draft.tiles[i]).mean : glm::vec4(1);
      combiner.texel(i) = Strip::filled(estimate.texels[i]);
    }
    estimate.divisor = glm::max(combiner.run().at(0), 1.F / 255);
    draft.approximate = true;
  } else {
    // With no texture, the vertices can carry the whole result.
    draft.material.base_color = glm::vec4(1);
    draft.shading.shades_color = true;
    draft.shading.shades_alpha = draft.has_alpha();
  }
  draft.shading.estimate = estimate;
}

Index MaterialLibrary::plain_image(Index texture) {
  const auto [found, is_new] = plain_images_.try_emplace(texture, scene_.images.size());
  if (is_new) {
    scene_.add(store_[texture].image());
  }
  return found->second;
}

Index MaterialLibrary::baked_image(const Draft& draft, const std::optional<std::array<Axis, 2>>& common) {
  const Formula& formula = draft.surface.formula;
  const Tiles& tiles = draft.tiles;
  if (const auto known = baked_images_.find({formula, tiles}); known != baked_images_.end()) {
    return known->second;
  }
  const std::size_t number = draft.first_tile();
  const StoredTexture& first = store_[*tiles[number]->texture];
  Image image = first.image();
  if (common) {
    const StoredTexture& second = store_[*tiles[1]->texture];
    const std::array pair{TiledImage{first.pixels, tiles[0]->axes}, TiledImage{second.pixels, tiles[1]->axes}};
    image = {first.name + "+" + second.name, (*common)[0].size, (*common)[1].size,
             [formula, pair, axes = *common] { return bake_two(formula, pair, axes); }};
  } else {
    const glm::vec4 other = tiles[1 - number] ? summary_of(*tiles[1 - number]).mean : glm::vec4(1);
    image.name += "-baked";
    image.load = [formula, pixels = first.pixels, number, other] { return bake_one(formula, *pixels, number, other); };
  }
  store_.charge(std::uint64_t{image.width} * image.height);
  return baked_images_[{formula, tiles}] = scene_.add(std::move(image));
}

Object MaterialLibrary::extras_of(const Draft& draft) const {
  const Surface& surface = draft.surface;
  Object extras;
  for (const auto& [name, is_set] : {std::pair("decal", surface.decal), std::pair("reflection", surface.reflects),
                                     std::pair("approximate", draft.approximate)}) {
    if (is_set) {
      extras.emplace_back(name, true);
    }
  }
  Array segments;
  std::array<glm::vec2, 2> speeds{};
  for (unsigned segment = 0; segment < segment_count; ++segment) {
    if (bits(surface.calls, segment, 1) != 0) {
      segments.emplace_back(segment);
      speeds = {speeds[0] - scrolls_[segment][0], speeds[1] - scrolls_[segment][1]};
    }
  }
  if (!segments.empty()) {
    extras.emplace_back("animated_by_segments", std::move(segments));
  }
  for (std::size_t i = 0; i < 2; ++i) {
    if (draft.tiles[i] && speeds[i] != glm::vec2(0)) {
      const glm::vec2 zoom(draft.tiles[i]->axes[0].scale(), draft.tiles[i]->axes[1].scale());
      extras.emplace_back(i == draft.first_tile() ? "uv_scroll" : "second_uv_scroll",
                          speeds[i] / zoom * draft.shading.mapping->scale);
    }
  }
  return extras;
}

}  // namespace ripkit::n64
