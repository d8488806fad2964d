#pragma once

#include "ripkit/scene.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// Gives the file at a path relative to the glTF's folder, or throws. The path is untrusted.
using FindSideFile = std::function<Source(std::string_view path)>;

/// The nodes, triangles and skins of the default scene of an untrusted GLB or glTF, not yet finished. It asks for each
/// file that the glTF names, and reads only the buffers.
Scene import_gltf(const Source& file, const FindSideFile& find);

}  // namespace ripkit
