#pragma once

#include <nlohmann/json.hpp>

#include "ripkit/bytes.hpp"

namespace ripkit {

/// The properties of a glTF that bear on its geometry, each with a value of the right kind.
///
/// tinygltf may see nothing else. It recurses into extras, copies a GLB's data for each buffer, finds images without a
/// bounds check, and passes over or cuts short a value of the wrong kind.
nlohmann::json geometry_json(Bytes text);

}  // namespace ripkit
