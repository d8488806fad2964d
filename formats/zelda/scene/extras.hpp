// How the records of a level show in extras and in `dump`.
#pragma once

#include "zelda/files/collision.hpp"

namespace ripkit::zelda {

/// All of a header that does not become a node or a mesh. `outline` gets the same, and the actors too.
Object settings_of(const Header& header, Game game, Outline outline);

Object facts_of(const Actor& actor, Game game);
Object facts_of(const Transition& transition, Game game);
Object facts_of_spawn(const Header& header, std::size_t spawn, Game game);
Object facts_of(const SurfaceType& type);
Object facts_of(const WaterBox& box);
std::string_view material_name(const SurfaceType& type);

/// Adds one of the extras to `dump` in its spelling, with a line for each item if it is a list of records.
void describe_extra(std::string_view key, const Value& value, Outline outline);
void describe(const Collision& collision, Outline outline);

}  // namespace ripkit::zelda
