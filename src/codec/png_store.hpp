#pragma once

#include "ripkit/edit.hpp"
#include "ripkit/source.hpp"

namespace ripkit {

/// For a source that is nothing but a PNG file, which an edit replaces whole.
std::shared_ptr<const ImageStore> png_store(const Source& source);

}  // namespace ripkit
