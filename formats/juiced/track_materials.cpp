#include "juiced/track_materials.hpp"

#include <ranges>

namespace ripkit::juiced {
namespace {

Surface with_parameters(const RouteTable::Entry& entry, const MaterialClass& kind) {
  const auto word = [&](std::optional<std::size_t> at) {
    return at && *at < entry.parameters.size() ? entry.parameters[*at] : 0;
  };
  const auto number = [&](std::optional<std::size_t> at) { return std::bit_cast<float>(word(at)); };
  const auto cell_count = [&](std::size_t at) { return number(at) >= 1 && number(at) <= 4096 ? number(at) : 1; };
  const MaterialClass::Parameters& at = kind.parameters;
  const auto channel = [&](unsigned low) { return static_cast<std::uint8_t>(bits(word(at.color), low, 8)); };
  return {.kind = &kind,
          .color = {channel(16), channel(8), channel(0)},
          .shininess = number(at.shininess),
          .opacity = number(at.opacity),
          .double_sided = word(at.double_sided) != 0,
          .single_sided = word(at.single_sided) != 0,
          .additive = word(at.additive) != 0,
          .cells = kind.is(MaterialClass::sheet) ? glm::vec2(cell_count(0), cell_count(1)) : glm::vec2(1)};
}

}  // namespace

TrackMaterials::TrackMaterials(RouteMaterials route, SceneBuilder& builder, Diagnostics& diagnostics)
    : route_(std::move(route)), builder_(builder), diagnostics_(diagnostics) {
  if (route_.textures && route_.textures->has_baked_light) {
    diagnostics.note(Code::left_out, "left out: the route's baked light, whose mapping is undocumented");
  }
}

std::optional<GameTexture> TrackMaterials::texture(std::uint32_t index) {
  if (!route_.textures || !route_.pixels || index >= route_.textures->entries.size()) {
    return std::nullopt;
  }
  return route_.textures->open(index, *route_.pixels, Level::warning, diagnostics_);
}

Surface TrackMaterials::surface_of(std::size_t index) {
  const RouteTable::Entry& entry = route_.table->materials[index];
  const MaterialClass* kind = find_class(entry.class_id);
  if (kind == nullptr) {
    diagnostics_.warn(Code::unsupported,
                      fmt::format("the material class {} is unknown, and is taken as opaque", entry.class_id));
  }
  Surface surface = kind != nullptr ? with_parameters(entry, *kind) : Surface{};
  surface.name = fmt::format("{:03} {}", index, kind != nullptr ? kind->name : "unknown");
  for (const auto& [slot, id] : std::views::enumerate(entry.textures)) {
    std::optional<GameTexture> found = texture(id);
    if (found) {
      builder_.add_source(found->image);
    }
    if (slot == 0) {
      surface.base_texture = std::move(found);
    } else if (slot == 1 && kind != nullptr && kind->is(MaterialClass::specular_map)) {
      surface.specular_texture = std::move(found);
    }
  }
  return surface;
}

Look TrackMaterials::look_of(std::uint32_t id) {
  const std::optional<std::size_t> index = route_.table ? route_.table->resolve(id) : std::nullopt;
  const auto [known, is_new] = looks_.try_emplace({index.has_value(), index.value_or(id)});
  if (is_new) {
    if (route_.table && !index) {
      diagnostics_.warn(Code::bad_companion, fmt::format("the route's table has no material for id {}", id));
    }
    known->second = builder_.add_material(index ? surface_of(*index) : Surface{fmt::format("id {}", id)});
  }
  return known->second;
}

}  // namespace ripkit::juiced
