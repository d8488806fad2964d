#include "batch/run/picture_names.hpp"

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"

namespace ripkit {

std::vector<Image> pictures_of(const Asset& asset) {
  std::vector<Image> pictures = asset.scene ? asset.scene->source_images : std::vector<Image>();
  if (asset.image) {
    pictures.push_back(*asset.image);
  }
  pictures.append_range(asset.images);
  return pictures;
}

std::vector<std::string> stems_in(const std::string& folder, std::span<const Image> images) {
  UniqueNames unique;
  std::vector<std::string> stems;
  for (const Image& image : images) {
    stems.push_back(join_path(folder, unique.claim(legal_name(image.name))));
  }
  return stems;
}

std::vector<std::string> stems_beside(const std::string& model, std::span<const Image> images) {
  UniqueNames unique;
  std::vector<std::string> stems;
  for (const Image& image : images) {
    const std::string word = unique.claim(plain_word(image.name));
    stems.push_back(join_path(parent_of(model), fitted_stem(fmt::format("{}.{}", file_stem(model), word))));
  }
  return stems;
}

std::vector<std::string> stems_of_one_picture(const std::string& stem, const Asset& asset) {
  std::vector<std::string> stems{stem};
  stems.append_range(stems_beside(stem + ".png", asset.images));
  return stems;
}

}  // namespace ripkit
