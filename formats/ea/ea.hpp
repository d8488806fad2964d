#pragma once

#include "ripkit/format.hpp"

// EA's shape archives, and the compression and containers that they come in.
namespace ripkit::ea {

/// Pictures, containers and compression.
std::span<const Format> formats();
/// The cars and tracks of Need for Speed that are no containers.
std::span<const Format> nfs_formats();

}  // namespace ripkit::ea
