#pragma once

#include "ripkit/archive.hpp"

namespace ripkit::ea {

std::unique_ptr<Document> open_shapes(const ReadContext& context);
std::unique_ptr<Document> open_font(const ReadContext& context);
std::unique_ptr<Archive> open_dbpf(const ReadContext& context);

}  // namespace ripkit::ea
