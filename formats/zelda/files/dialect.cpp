#include "zelda/files/dialect.hpp"

namespace ripkit::zelda {
namespace {

/// HackerOoT's type may be a 32-bit enum, and a pointer to events may follow the parameters.
constexpr std::array<AnimationLayout, 4> animation_layouts{{{2, 8}, {6, 12}, {2, 12}, {6, 16}}};

/// Whether each record names a segment, has a small type and points into the scene, up to one that is marked as last.
bool is_animation_list(const File& scene, Address address, AnimationLayout layout) {
  constexpr unsigned most_records = 64;
  constexpr unsigned most_types = 32;
  constexpr unsigned no_animation = 6;
  for (unsigned i = 0; i < most_records && scene.holds(address, layout.size); ++i, address += layout.size) {
    Reader record = scene.at(address, "an animated material");
    const int segment = record.i8();
    const Bytes padding = record.bytes(layout.type_at - 1);
    const unsigned type = record.u16();
    const bool has_parameters = n64::segment_of(record.u32()) == scene_segment;
    if (std::abs(segment) >= static_cast<int>(n64::segment_count) || std::ranges::max(padding) != 0 ||
        type >= most_types || (!has_parameters && type != no_animation)) {
      return false;
    }
    if (segment <= 0) {
      return true;
    }
  }
  return false;
}

std::optional<AnimationLayout> layout_at(const File& scene, Address address) {
  const auto found = std::ranges::find_if(
      animation_layouts, [&](AnimationLayout layout) { return is_animation_list(scene, address, layout); });
  return found == animation_layouts.end() ? std::nullopt : std::optional(*found);
}

/// Majora's Mask has no command 1D, and its minimap has no count. HackerOoT has lists of cutscenes and cameras there.
bool has_hacker_cutscenes(const Commands& commands) {
  const std::optional<Command> minimap = find_command(commands, Tag::minimap);
  return find_command(commands, Tag::unused) || (minimap && minimap->count != 0);
}

}  // namespace

Game game_of_scene(const File& scene, const Commands& commands) {
  const std::optional<Command> cutscenes = find_command(commands, Tag::actor_cutscenes);
  if (has_hacker_cutscenes(commands) || (cutscenes && layout_at(scene, cutscenes->word))) {
    return Game::ocarina;
  }
  if (find_command(commands, Tag::minimap)) {
    return Game::majora;
  }
  // A list of actor cutscenes has a count, and one of animated materials has none.
  return cutscenes && (cutscenes->count != 0 || cutscenes->word == 0) ? Game::majora : Game::ocarina;
}

std::optional<AnimationList> find_animations(const File& scene, const Commands& commands, Game game) {
  using enum AnimationList::Runtime;
  const std::optional<Command> first = find_command(commands, Tag::animated_materials);
  if (game == Game::majora) {
    return first && first->word != 0 ? std::optional(AnimationList{*first, majora}) : std::nullopt;
  }
  // In a build for F3DEX3, 1A is a counted list of occlusion planes, and 1B takes its place.
  for (const std::optional<Command>& command : {find_command(commands, Tag::actor_cutscenes), first}) {
    const std::optional<AnimationLayout> found = command ? layout_at(scene, command->word) : std::nullopt;
    if (found || (command && command->count == 0 && command->word != 0)) {
      const AnimationLayout layout = found.value_or(AnimationLayout{});
      const bool hacked =
          command->tag != Tag::animated_materials || layout != AnimationLayout{} || has_hacker_cutscenes(commands);
      return AnimationList{*command, hacked ? hacker_oot : z64rom, layout};
    }
  }
  return std::nullopt;
}

}  // namespace ripkit::zelda
