#pragma once

#include "vdrift/files/joe.hpp"

namespace ripkit::vdrift {

/// The game culls the back faces of tracks but not of cars, so the winding of a car's mesh cannot be trusted.
enum class Winding { as_stored, by_normals };

/// How the normals fit their faces. Unless they do as stored, the game turns them all about X.
enum class NormalFit { as_stored, when_turned, neither };

NormalFit fit_of_normals(const JoeFrame& frame);

/// The first frame, welded, in glTF's axes and with the normals repaired.
Primitive primitive_of(const Joe& joe, Winding winding, Diagnostics& diagnostics, Outline outline = {});

}  // namespace ripkit::vdrift
