#pragma once

#include "batch/pack/changes.hpp"
#include "batch/pack/edited_folder.hpp"
#include "batch/run/asset_sink.hpp"

namespace ripkit {

/// What the edits to the scene of `built`, which was built at `scale`, come to. Throws if one is damaged or does not
/// fit.
Changes edit_model(const BuiltAsset& built, float scale, EditLookup& edited, Diagnostics& diagnostics);

}  // namespace ripkit
