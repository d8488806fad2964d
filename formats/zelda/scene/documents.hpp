#pragma once

#include "zelda/scene/level.hpp"

namespace ripkit::zelda {

/// A scene with its rooms.
std::unique_ptr<Document> read_scene(const ReadContext& context);
/// The same for a scene that a ROM lists.
std::unique_ptr<Document> read_listed_scene(const Source& source, SceneEntry entry);
/// One room, with the textures and lights of its scene.
std::unique_ptr<Document> read_room(const ReadContext& context);

}  // namespace ripkit::zelda
