#pragma once

#include "ripkit/edit.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// For a TGA file that decodes. Edits go in place, if it has 32-bit pixels without compression.
std::shared_ptr<const ImageStore> tga_store(const Source& source);

}  // namespace ripkit
