#pragma once

#include "ripkit/format.hpp"

namespace ripkit::dds {

std::span<const Format> formats();

}  // namespace ripkit::dds
