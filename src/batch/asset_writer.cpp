#include "batch/asset_writer.hpp"

#include <ranges>

#include "base/fail.hpp"
#include "base/names.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

/// All of an asset's pictures, for when no model is written.
std::vector<Image> pictures_of(Asset& asset) {
  std::vector<Image> pictures = asset.scene ? std::move(asset.scene->source_images) : std::vector<Image>{};
  pictures.append_range(std::views::as_rvalue(asset.images));
  return pictures;
}

}  // namespace

std::string AssetWriter::write(Found& found) {
  Asset& asset = found.asset;
  std::string image_name = asset.image ? write_image(*asset.image, found.stem) : "";
  if (asset.scene && target_ != Target::png) {
    return write_model(found, false);
  }
  const std::vector<Image> pictures = pictures_of(asset);
  if (asset.scene && pictures.empty()) {
    found.diagnostics.note(Code::empty, "has no textures to write");
  }
  write_images(pictures, found.folder + "/", found.diagnostics);
  return asset.image || pictures.empty() ? image_name : found.folder;
}

void AssetWriter::write_as(Found& found, const std::string& name) {
  Asset& asset = found.asset;
  if (target_ != Target::png) {
    if (!asset.scene) {
      fail(Code::usage, "holds pictures and no model, so it cannot be written to {}; give -o a folder or a .png", name);
    }
    found.stem = name;
    write_model(found, true);
    return;
  }
  const std::vector<Image> pictures = asset.image ? std::vector{*asset.image} : pictures_of(asset);
  if (pictures.size() != 1) {
    fail(Code::usage, "gives {}, but -o names one file; give it a folder", counted(pictures.size(), "picture"));
  }
  if (!batch_.skip_existing || !delivery_.keep_existing(name)) {
    const ImageFile file = encoder_.encode(pictures.front(), false);
    if (file.type != ImageFile::Type::png) {
      fail(Code::unsupported, "its pixel format cannot be decoded; give -o a folder to get it as DDS");
    }
    delivery_.overwrite(name, {&file.bytes, 1});
  }
}

std::string AssetWriter::write_model(Found& found, bool named_outright) {
  std::string main_name = named_outright ? found.stem : found.stem + std::string(extension_of(target_));
  const std::string_view folder = parent_of(main_name);
  const std::string_view stem = file_stem(main_name);
  Scene& scene = *found.asset.scene;
  if (scene.meshes.empty()) {
    found.diagnostics.warn(Code::empty, "holds no geometry");
  }
  if (batch_.skip_existing && delivery_.keep_existing(main_name)) {
    return main_name;
  }
  write_images(found.asset.images, join_path(folder, stem) + ".", found.diagnostics);
  const bool has_markers = scene.nodes.size() > 1 && target_ != Target::obj;
  if (scene.meshes.empty() && !has_markers) {
    return {};
  }
  std::vector<OutputFile> files = export_scene(std::move(scene), target_, stem, encoder_, found.diagnostics);
  const OutputFile main_file = std::move(files.back());
  files.pop_back();
  parallel_for(files.size(), [&](Index i) {
    shared_.throw_if_stopped();
    delivery_.write(join_path(folder, files[i].name), files[i].pieces);
  });
  if (named_outright) {
    delivery_.overwrite(main_name, main_file.pieces);
  } else {
    delivery_.write(main_name, main_file.pieces);
  }
  return main_name;
}

void AssetWriter::write_images(std::span<const Image> images, const std::string& prefix, Diagnostics& diagnostics) {
  UniqueNames unique;
  std::vector<std::string> names;
  for (const Image& image : images) {
    names.push_back(unique.claim(prefix.ends_with('/') ? legal_name(image.name) : plain_word(image.name)));
  }
  std::vector<Diagnostics> faults(images.size());
  for_each_image(images, [&](Index i) {
    shared_.throw_if_stopped();
    guarded(faults[i], [&] { write_image(images[i], prefix + names[i]); });
  });
  for (const auto& [image, fault] : std::views::zip(images, faults)) {
    diagnostics.merge(fault, image.name);
  }
}

std::string AssetWriter::write_image(const Image& image, const std::string& stem) {
  using Type = ImageFile::Type;
  const auto name_as = [&](Type type) { return stem + std::string(extension_of(type)); };
  if (batch_.skip_existing && delivery_.keep_existing(name_as(Type::png))) {
    return name_as(Type::png);
  }
  const ImageFile file = encoder_.encode(image, target_ != Target::png);
  if (!batch_.skip_existing || file.type == Type::png || !delivery_.keep_existing(name_as(file.type))) {
    delivery_.write(name_as(file.type), {&file.bytes, 1});
  }
  return name_as(file.type);
}

}  // namespace ripkit
