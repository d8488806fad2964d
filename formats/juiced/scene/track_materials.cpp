#include "juiced/scene/track_materials.hpp"

#include <ranges>

#include "base/damage.hpp"

namespace ripkit::juiced {
namespace {

GameMaterial with_parameters(const RouteTable::Entry& entry, const MaterialClass& kind) {
  const auto word = [&](std::optional<std::size_t> at) {
    return at && *at < entry.parameters.size() ? entry.parameters[*at] : 0;
  };
  const auto number = [&](std::optional<std::size_t> at) { return std::bit_cast<float>(word(at)); };
  const auto cell_count = [&](std::size_t at) { return number(at) >= 1 && number(at) <= 4096 ? number(at) : 1; };
  const MaterialClass::Parameters& at = kind.parameters;
  const auto channel = [&](unsigned low) { return static_cast<std::uint8_t>(bits(word(at.color), low, 8)); };
  return {.kind = kind,
          .color = {channel(16), channel(8), channel(0)},
          .shininess = number(at.shininess),
          .opacity = number(at.opacity),
          .double_sided = word(at.double_sided) != 0,
          .single_sided = word(at.single_sided) != 0,
          .additive = word(at.additive) != 0,
          .cells = kind.is(MaterialClass::sheet) ? glm::vec2(cell_count(0), cell_count(1)) : glm::vec2(1)};
}

}  // namespace

std::optional<GameTexture> open_track_texture(const TextureDirectory& directory, Index index, const Source& pixels,
                                              Level level, Diagnostics& diagnostics) {
  const TextureDirectory::Entry& entry = directory.entries.at(index);
  auto texture =
      attempt([&] { return open_texture(texture_name(index), entry.header, pixels, entry.offset, entry.size); });
  if (!texture) {
    // The subject is the name that --select knows the picture by.
    diagnostics.add({level, Code::bad_companion,
                     fmt::format("texture {} of {} is left out: {}", index, pixels.name(), with_cause(texture.error())),
                     texture_name(index)});
    return std::nullopt;
  }
  return std::move(*texture);
}

TrackMaterials::TrackMaterials(const std::optional<RouteMaterials>& route, SceneBuilder& builder,
                               Diagnostics& diagnostics)
    : builder_(builder), diagnostics_(diagnostics) {
  if (route) {
    table_ = route->table.get(diagnostics);
    textures_ = route->textures.get(diagnostics);
    pixels_ = route->pixels.file_or_warn(diagnostics);
  }
  if (textures_ != nullptr && textures_->has_baked_light) {
    diagnostics.note(Code::left_out, "left out: the route's baked light, whose mapping is undocumented");
  }
}

GameMaterial TrackMaterials::game_material(std::size_t index) {
  const RouteTable::Entry& entry = table_->materials[index];
  const MaterialClass& kind = find_class(entry.class_id);
  if (kind.name.empty()) {
    diagnostics_.warn(Code::unsupported,
                      fmt::format("the material class {} is unknown, and is taken as opaque", entry.class_id));
  }
  GameMaterial material = with_parameters(entry, kind);
  material.name = fmt::format("{:03} {}", index, kind.name.empty() ? "unknown" : kind.name);
  for (const auto& [slot, id] : std::views::enumerate(entry.textures)) {
    const bool exists = textures_ != nullptr && pixels_ && id < textures_->entries.size();
    auto found = exists ? open_track_texture(*textures_, id, *pixels_, Level::warning, diagnostics_) : std::nullopt;
    if (found) {
      builder_.add_source(found->image);
    }
    if (slot == 0) {
      material.base_texture = std::move(found);
    } else if (slot == 1 && kind.is(MaterialClass::specular_map)) {
      material.specular_texture = std::move(found);
    }
  }
  return material;
}

SceneMaterial TrackMaterials::material_of(std::uint32_t id) {
  const std::optional<std::size_t> index = table_ != nullptr ? table_->resolve(id) : std::nullopt;
  const auto [known, is_new] = materials_.try_emplace({index.has_value(), index.value_or(id)});
  if (is_new) {
    if (table_ != nullptr && !index) {
      diagnostics_.warn(Code::bad_companion, fmt::format("the route's table has no material for id {}", id));
    }
    known->second = builder_.add_material(index ? game_material(*index) : GameMaterial{fmt::format("id {}", id)});
  }
  return known->second;
}

}  // namespace ripkit::juiced
