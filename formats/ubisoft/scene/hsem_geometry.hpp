#pragma once

#include "ubisoft/files/hsem.hpp"
#include "ubisoft/scene/piece.hpp"

namespace ripkit::ubisoft::hsem {

DecodeLod link_geometry(const File& file, const LinkContext& context);

}  // namespace ripkit::ubisoft::hsem
