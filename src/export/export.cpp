#include <algorithm>
#include <atomic>
#include <ranges>
#include <utility>

#include "base/damage.hpp"
#include "base/fail.hpp"
#include "base/names.hpp"
#include "base/total_size.hpp"
#include "export/writers.hpp"
#include "model/finish.hpp"
#include "model/geometry.hpp"
#include "model/pixels.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

using Encoded = std::vector<std::optional<ImageFile>>;

Encoded encode_images(const Scene& scene, Target target, ImageEncoder& encoder, Diagnostics& diagnostics) {
  Encoded files(scene.images.size());
  std::vector<std::string> faults(files.size());
  std::atomic<std::uint64_t> embedded_bytes = 0;
  for_each_image(scene.images, [&](Index i) {
    try {
      ImageFile file = encoder.encode(scene.images[i], true);
      if (file.type == ImageFile::Type::dds) {
        fail(Code::unsupported, "its pixel format cannot be decoded");
      }
      files[i] = std::move(file);
    } catch (const Error& error) {
      faults[i] = with_cause(error);
    }
    if (files[i] && target == Target::glb) {
      check_limit(embedded_bytes += files[i]->bytes.size(), limits::gltf_bytes, "bytes of glTF");
    }
  });
  for (const auto& [image, file, fault] : std::views::zip(scene.images, files, faults)) {
    if (!file) {
      diagnostics.warn(Code::bad_companion, fmt::format("texture {} is left out: {}", image.name, fault));
    }
  }
  return files;
}

void drop_failed_textures(Scene& scene, const Encoded& files) {
  for (Material& material : scene.materials) {
    if (material.emissive_texture && !files[material.emissive_texture->image]) {
      material.emissive = glm::vec3(0);
    }
    for (std::optional<Texture>* slot : texture_slots(material)) {
      if (*slot && !files[(*slot)->image]) {
        slot->reset();
      }
    }
  }
  drop_unused(scene);
}

Model model_of(Scene scene, Encoded files, std::string_view stem) {
  drop_failed_textures(scene, files);
  std::erase(files, std::nullopt);
  Model model{.stem = std::string(stem)};
  UniqueNames names;
  for (const auto& [image, file] : std::views::zip(scene.images, files)) {
    model.images.push_back(*file);
    model.image_names.push_back(
        fmt::format("{}.{}{}", plain_word(stem), names.claim(plain_word(image.name)), extension_of(file->type)));
  }
  model.scene = std::make_shared<const Scene>(std::move(scene));
  return model;
}

}  // namespace

std::uint64_t OutputFile::size() const { return total_size(pieces); }

Buffer OutputFile::joined() const {
  Buffer all;
  all.reserve(size());
  for (const Blob& piece : pieces) {
    all.append_range(piece.bytes());
  }
  return all;
}

std::string_view extension_of(Target target) {
  return std::array{".glb", ".gltf", ".obj", ".png", ".dds"}.at(std::to_underlying(target));
}

std::string_view extension_of(ImageFile::Type type) {
  return std::array{".png", ".jpg", ".dds"}.at(std::to_underlying(type));
}

std::vector<OutputFile> export_scene(Scene scene, Target target, std::string_view stem, ImageEncoder& encoder,
                                     Diagnostics& diagnostics) {
  auto [files, main_text] = export_deferred(std::move(scene), target, stem, encoder, diagnostics);
  if (main_text) {
    files.back().pieces = main_text->take(0, main_text->count);
  }
  return std::move(files);
}

DeferredExport export_deferred(Scene scene, Target target, std::string_view stem, ImageEncoder& encoder,
                               Diagnostics& diagnostics) {
  if (is_for_images(target)) {
    fail(Code::usage, "{} is not a model format", extension_of(target));
  }
  if (target == Target::obj) {
    reduce_for_obj(scene);
  }
  drop_unused(scene);
  Encoded encoded = encode_images(scene, target, encoder, diagnostics);
  const Model model = model_of(std::move(scene), std::move(encoded), stem);
  if (target == Target::glb) {
    return {write_glb(model)};
  }
  DeferredExport own = target == Target::obj ? write_obj(model) : DeferredExport(write_gltf(model));
  std::vector<OutputFile> files;
  for (const auto& [name, image] : std::views::zip(model.image_names, model.images)) {
    files.push_back({name, {image.bytes}});
  }
  files.append_range(std::views::as_rvalue(own.files));
  return {std::move(files), std::move(own.main_text)};
}

}  // namespace ripkit
