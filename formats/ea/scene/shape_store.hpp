#pragma once

#include "ripkit/edit.hpp"
#include "ripkit/families/ea.hpp"

namespace ripkit::ea {

/// For the pictures of a shape archive or a font, as `options` show them. A picture's record is the offset of its
/// header, so that entries which point at one header are one picture.
std::shared_ptr<const ImageStore> shape_store(const Source& source, bool is_font, const Options& options);

}  // namespace ripkit::ea
