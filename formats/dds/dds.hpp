#pragma once

#include "ripkit/format.hpp"

namespace ripkit::dds {

const Format& image_format();

}  // namespace ripkit::dds
