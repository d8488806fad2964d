#pragma once

#include "ripkit/document.hpp"

// What the pictures of an asset are called, less their extensions. `convert` writes these names and `pack` looks for
// them.
namespace ripkit {

/// For when no model is written. Asset::image comes first.
std::vector<Image> pictures_of(const Asset& asset);

/// For pictures that have a folder to themselves.
std::vector<std::string> stems_in(const std::string& folder, std::span<const Image> images);
/// For those that lie beside the file `model`.
std::vector<std::string> stems_beside(const std::string& model, std::span<const Image> images);
/// For an input that is one picture: `stem`, and then a name beside that for each of Asset::images, its mip levels.
std::vector<std::string> stems_of_one_picture(const std::string& stem, const Asset& asset);

}  // namespace ripkit
