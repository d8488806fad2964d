#pragma once

#include "ripkit/format.hpp"
#include "xbg/model.hpp"

// The models of the Disrupt engine: Watch Dogs, Watch Dogs 2 and Legion.
namespace ripkit::xbg {

Model read_moeg(Context& context, Bytes file);
/// Reads no geometry.
std::vector<MaterialEntry> moeg_materials(Bytes file);

}  // namespace ripkit::xbg
