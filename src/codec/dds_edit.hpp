#pragma once

#include "codec/dds_levels.hpp"

namespace ripkit {

/// ImageStore::put() for the files of one texture, the largest first. A record is the number of a picture.
std::vector<Splice> put_into_dds(std::span<const DdsFile> files, std::span<ImageEdit> edits, Diagnostics& diagnostics);

}  // namespace ripkit
