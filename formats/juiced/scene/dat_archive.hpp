#pragma once

#include "ripkit/archive.hpp"

namespace ripkit::juiced {

/// A car's or a track's archive has that car or track as its subject.
std::unique_ptr<Archive> read_dat_archive(const ReadContext& context);

}  // namespace ripkit::juiced
