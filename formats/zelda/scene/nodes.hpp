// The nodes for all that is not a room's visible geometry.
#pragma once

#include "ripkit/scene.hpp"
#include "zelda/files/collision.hpp"

namespace ripkit::zelda {

/// The games turn an actor about Z first, then X, then Y.
glm::quat turn_of(glm::vec3 degrees);

/// An empty node. The models of actors are chosen by the game's code, and are not in the level.
Node node_of(const Actor& actor, Game game, std::string_view suffix, Object extras);
Node node_of(const FixedCamera& camera, float aspect);

/// Adds `children` under a new node, unless there are none.
void add_group(Scene& scene, Index parent, std::string name, std::vector<Node> children);
/// The index that add_group() will give to the next of `children`, if nothing else is added to the scene before.
inline Index next_in_group(const Scene& scene, const std::vector<Node>& children) {
  return scene.nodes.size() + 1 + children.size();
}

void add_collision(Scene& scene, Index parent, const Collision& collision);
void add_water(Scene& scene, Index parent, const std::vector<WaterBox>& boxes);
void add_paths(Scene& scene, Index parent, const std::vector<Path>& paths);

}  // namespace ripkit::zelda
