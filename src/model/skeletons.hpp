#pragma once

#include "ripkit/diagnostics.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

/// For a scene that has a model under each of its top nodes. Models whose skeletons have the same bones below the root
/// come to share the joints and the skin of the first, because importers make an armature of each skin.
///
/// Nothing that is drawn moves. Where the rest poses differ, each bone gets that of the first model that uses it.
/// An animation fits only its own rest pose, so skeletons that have any are joined only with their exact likes.
/// The scene needs finishing afterwards.
void join_skeletons(Scene& scene, Diagnostics& diagnostics);

}  // namespace ripkit
