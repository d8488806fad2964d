#pragma once

#include "zelda/scene/level.hpp"

namespace ripkit::zelda {

/// A scene with its rooms.
std::unique_ptr<Document> read_scene(const ReadContext& context);
/// The same for a scene that has been read from a ROM.
std::unique_ptr<Document> scene_document(std::string_view file_name, LevelFile scene, SceneEntry entry);
/// One room, with the textures and lights of its scene.
std::unique_ptr<Document> read_room(const ReadContext& context);

}  // namespace ripkit::zelda
