#pragma once

#include "ripkit/edit.hpp"
#include "ripkit/source.hpp"

// Differences in content. All pixels are RGBA, and a colour under alpha 0 does not count.
namespace ripkit {

/// Nothing if `edited` shows what `stored` does.
std::optional<EditedPixels> difference(const Pixels& stored, Pixels edited);

/// Whether all that an edit does is to make the picture opaque, or to halve its alpha.
bool only_loses_alpha(const Pixels& stored, const EditedPixels& edit);

/// Equal for pictures that have no difference.
std::uint64_t digest_of(const Pixels& pixels);

/// These read a little at a time.
bool starts_with_bytes(const Source& file, const Source& start);
bool same_bytes(const Source& first, const Source& second);

}  // namespace ripkit
