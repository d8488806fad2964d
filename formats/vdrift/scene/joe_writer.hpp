#pragma once

#include "model/geometry.hpp"
#include "vdrift/files/joe.hpp"

namespace ripkit::vdrift {

/// Replaces `original`, the file at `path`, with one mesh of all `draws`, which are in glTF's axes.
/// Throws if the game would refuse it, or show something else.
Splice joe_splice(const std::string& path, const Joe& original, std::span<const Draw> draws, Diagnostics& diagnostics);

}  // namespace ripkit::vdrift
