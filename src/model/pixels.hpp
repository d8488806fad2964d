#pragma once

#include "base/parallel.hpp"
#include "ripkit/image.hpp"

namespace ripkit {

/// Throws if an image of this size is empty or past the limits.
void check_image_size(std::uint64_t width, std::uint64_t height);

/// Waits until the process has the memory to load and work on `image`.
MemoryBudget::Lease lease_for(const Image& image);

Pixels to_rgba(Pixels pixels);
bool is_opaque(std::span<const Rgba> colors);

/// For pixels that had to be decoded during the parse anyway.
Image image_of(std::string name, Pixels pixels);

/// Runs `work` on the position of each, in parallel.
void for_each_image(std::span<const Image> images, const std::function<void(std::size_t)>& work);

}  // namespace ripkit
