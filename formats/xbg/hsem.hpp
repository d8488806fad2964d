#pragma once

#include "ripkit/format.hpp"
#include "xbg/model.hpp"

// The models of the Dunia engine: Far Cry 2 to 5, and Avatar.
namespace ripkit::xbg {

Model read_hsem(Context& context, Bytes file);
/// Reads no geometry.
std::vector<MaterialEntry> hsem_materials(Bytes file);

}  // namespace ripkit::xbg
