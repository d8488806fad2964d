// Furnishes a level with the models of its actors.
#pragma once

#include "ripkit/document.hpp"
#include "zelda/files/collision.hpp"
#include "zelda/scene/figure.hpp"

namespace ripkit::zelda {

struct PlacedActor {
  Actor actor;
  /// Its empty node, whose parents must all be at the origin.
  Index node;
};

/// What the actors take from their level.
struct ActorStage {
  const ObjectSupply& objects;
  ActorSetting setting;
  const Collision& collision;
  std::optional<n64::Lighting> lights;
};

/// For Ocarina of Time, and only on request. An actor whose model cannot be had keeps its empty node.
void add_actor_models(Scene& scene, std::span<const PlacedActor> actors, const ActorStage& stage,
                      const BuildContext& context);

}  // namespace ripkit::zelda
