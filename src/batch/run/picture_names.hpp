#pragma once

#include "ripkit/document.hpp"

// What the pictures of an asset are called, less their extensions. `convert` writes these names and `pack` looks for
// them.
namespace ripkit {

/// All but Asset::image, for when no model is written.
std::vector<Image> pictures_of(const Asset& asset);

/// For pictures that have a folder to themselves.
std::vector<std::string> stems_in(const std::string& folder, std::span<const Image> images);
/// For those that lie beside the file `model`.
std::vector<std::string> stems_beside(const std::string& model, std::span<const Image> images);

}  // namespace ripkit
