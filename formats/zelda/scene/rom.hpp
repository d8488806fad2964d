#pragma once

#include "ripkit/format.hpp"

namespace ripkit::zelda {

/// Its members are all files, with scenes and rooms under names by which they find one another. Its inputs are the
/// scenes.
std::unique_ptr<Archive> read_rom(const ReadContext& context);

}  // namespace ripkit::zelda
