#pragma once

#include "juiced/files/d8g.hpp"
#include "juiced/files/dlh.hpp"
#include "juiced/scene/track_files.hpp"

namespace ripkit::juiced {

/// What one file of a route holds: either the meshes of a D8G or the props of a DLH.
struct Scenery {
  enum class Kind { layer, props };

  Scenery(Kind kind, const Source& file, Diagnostics& diagnostics, Outline outline = {});

  TrackLayer layer;
  Props props;
  /// Those of the file, in glTF's axes.
  std::vector<glm::mat4> matrices;
};

struct NamedScenery {
  std::string name;
  const Scenery* scenery;
};

std::vector<const MeshPart*> parts_in(const std::vector<NamedScenery>& files);

/// `lods` are the distances of the levels that the document offers.
Scene build_track(const BuildContext& context, const std::vector<NamedScenery>& files,
                  const std::optional<RouteMaterials>& materials, const std::vector<float>& lods);

}  // namespace ripkit::juiced
