#pragma once

#include "ripkit/archive.hpp"

// The tracks of the first three Need for Speed games, and the cars of the first. Each has a source file of its own.
namespace ripkit::ea {

std::unique_ptr<Document> open_frd(const ReadContext& context);
std::unique_ptr<Document> open_trk(const ReadContext& context);
std::unique_ptr<Document> open_tri(const ReadContext& context);
/// A container whose subject, if it is a CFM, is the car.
std::unique_ptr<Archive> open_wwww(const ReadContext& context);

}  // namespace ripkit::ea
