#include "batch/commands/asset_writer.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/run/picture_names.hpp"
#include "batch/run/verdict.hpp"
#include "export/deferred.hpp"
#include "io/paths.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

std::vector<std::string> picture_to_keep(const Resume& resume, const std::string& stem) {
  const std::vector<std::string> png = resume.files_of(stem + ".png");
  return png.empty() ? resume.files_of(stem + ".jpg") : png;
}

std::vector<std::string> model_to_keep(const Resume& resume, const std::string& name, std::span<const Image> images) {
  std::vector<std::string> files = resume.files_of(name);
  for (const std::string& stem : files.empty() ? std::vector<std::string>() : stems_beside(name, images)) {
    const std::vector<std::string> picture = picture_to_keep(resume, stem);
    if (picture.empty()) {
      return {};
    }
    // The model may show that very file.
    if (!std::ranges::contains(files, picture.front())) {
      files.append_range(picture);
    }
  }
  return files;
}

std::vector<std::string> names_of(const auto& files) {
  std::vector<std::string> names;
  for (const auto& file : files) {
    names.push_back(file.name);
  }
  return names;
}

}  // namespace

Written AssetWriter::write(BuiltAsset& built) {
  Asset& asset = built.asset;
  if (asset.scene && !is_for_images(target_)) {
    return write_model(built);
  }
  if (asset.image) {
    const Resume resume = job_.resume(built.companions_modified);
    const std::vector<std::string> stems = stems_of_one_picture(built.stem, asset);
    std::vector<Written> files(stems.size());
    files.front() = write_image(*asset.image, stems.front(), resume);
    for_each_image(asset.images, [&](Index i) { files[i + 1] = write_image(asset.images[i], stems[i + 1], resume); });
    return {files.front().name, files.front().kept, names_of(files)};
  }
  const std::vector<Image> pictures = pictures_of(asset);
  if (pictures.empty()) {
    // A model may show pictures that are stored as inputs of their own, and are written as those.
    if (!asset.scene || asset.scene->images.empty()) {
      built.diagnostics.note(Code::empty, "has no textures to write");
    }
    return {};
  }
  return write_images(pictures, built);
}

std::vector<Output> AssetWriter::export_as(BuiltAsset& built, const std::string& name) {
  Asset& asset = built.asset;
  if (!is_for_images(target_)) {
    if (!asset.scene) {
      fail(Code::usage, "holds pictures and no model, so it cannot be written to {}; give -o a folder or a .png", name);
    }
    return export_model(built, name);
  }
  const std::vector<Image> pictures = pictures_of(asset);
  if (pictures.size() != 1) {
    fail(Code::usage, "gives {}, but -o names one file; give it a folder", counted(pictures.size(), "picture"));
  }
  if (target_ == Target::dds) {
    return {Output{name, export_dds(pictures.front())}};
  }
  const ImageFile file = encoder_.encode(pictures.front(), false);
  if (file.type != ImageFile::Type::png) {
    fail(Code::unsupported, "its pixel format cannot be decoded; give -o a folder to get it as DDS");
  }
  return {Output{name, file.bytes}};
}

Written AssetWriter::write_model(BuiltAsset& built) {
  const Batch& batch = job_.run.batch;
  const std::string name = built.stem + std::string(extension_of(target_));
  const Resume resume = job_.resume(built.companions_modified);
  const std::vector<std::string> kept = model_to_keep(resume, name, built.asset.images);
  // Only an export shows a damaged texture, so --strict asks for one even of a model that is kept.
  const std::vector<Output> files = kept.empty() || batch.strict ? export_model(built, name) : std::vector<Output>();
  if (batch.strict && has_failed(built, batch)) {
    return {};
  }
  if (!kept.empty() && resume.confirms(files)) {
    job_.delivery.keep(kept);
    Written written{name, true};
    for (const std::string& stem : stems_beside(name, built.asset.images)) {
      written.pictures.append_range(picture_to_keep(resume, stem));
    }
    return written;
  }
  if (files.empty()) {
    return {};
  }
  job_.run.context.throw_if_stopped();
  job_.delivery.write(files);
  return {files.back().name, false, names_of(std::span(files).first(built.asset.images.size()))};
}

std::vector<Output> AssetWriter::export_model(BuiltAsset& built, const std::string& name) {
  std::vector<Output> files;
  std::map<std::string, Blob> beside;
  const std::span<const Image> images = built.asset.images;
  for (const auto& [image, stem] : std::views::zip(images, stems_beside(name, images))) {
    const ImageFile file = within(image.name, [&] { return encoder_.encode(image, true); });
    files.emplace_back(stem + std::string(extension_of(file.type)), file.bytes);
    beside.emplace(files.back().name, file.bytes);
  }
  Scene& scene = *built.asset.scene;
  if (scene.meshes.empty()) {
    built.diagnostics.warn(Code::empty, "holds no geometry");
  }
  const bool has_markers = scene.nodes.size() > 1 && target_ != Target::obj;
  if (!scene.meshes.empty() || has_markers) {
    DeferredExport exported = export_deferred(std::move(scene), target_, file_stem(name), encoder_, built.diagnostics);
    for (OutputFile& file : exported.files) {
      std::string path = join_path(parent_of(name), file.name);
      // A picture that belongs beside the model may be one of its textures too.
      const auto same = beside.find(path);
      if (same == beside.end() || !std::ranges::equal(same->second.bytes(), file.joined())) {
        files.emplace_back(std::move(path), std::move(file.pieces));
      }
    }
    files.back().name = name;
    if (exported.main_text) {
      files.back().content = std::move(*exported.main_text);
    }
  }
  return files;
}

Written AssetWriter::write_images(std::span<const Image> images, BuiltAsset& built) {
  const std::vector<std::string> stems = stems_in(built.folder, images);
  const Resume resume = job_.resume(built.companions_modified);
  std::vector<Diagnostics> faults(images.size());
  std::vector<Written> files(images.size());
  for_each_image(images, [&](Index i) {
    job_.run.context.throw_if_stopped();
    guarded(faults[i], [&] { files[i] = write_image(images[i], stems[i], resume); });
  });
  for (const auto& [image, fault] : std::views::zip(images, faults)) {
    built.diagnostics.merge(fault, image.name);
  }
  return {built.folder, std::ranges::any_of(files, &Written::kept), names_of(files)};
}

Written AssetWriter::write_image(const Image& image, const std::string& stem, const Resume& resume) {
  const std::vector<std::string> kept = is_for_images(target_)
                                            ? resume.files_of(stem + std::string(extension_of(target_)))
                                            : picture_to_keep(resume, stem);
  if (!kept.empty()) {
    job_.delivery.keep(kept);
    return {kept.front(), true};
  }
  if (target_ == Target::dds) {
    job_.delivery.write({stem + ".dds", export_dds(image)});
    return {stem + ".dds"};
  }
  const ImageFile file = encoder_.encode(image, target_ != Target::png);
  const std::string name = stem + std::string(extension_of(file.type));
  job_.delivery.write({name, file.bytes});
  return {name};
}

}  // namespace ripkit
