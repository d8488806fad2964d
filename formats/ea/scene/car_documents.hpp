#pragma once

#include "ripkit/archive.hpp"

namespace ripkit::ea {

std::unique_ptr<Document> open_fce(const ReadContext& context);
/// Its subject is the model, and its members are the shape archives inside.
std::unique_ptr<Archive> open_crp(const ReadContext& context);

}  // namespace ripkit::ea
