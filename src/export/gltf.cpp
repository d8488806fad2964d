#include <ranges>

#include "base/fail.hpp"
#include "base/names.hpp"
#include "base/total_size.hpp"
#include "export/gltf_parts.hpp"
#include "export/writers.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

void add_images(const Model& model, bool embedded, tinygltf::Model& gltf, GltfBuffer& buffer) {
  for (const auto& [image, file, name] : std::views::zip(model.scene->images, model.images, model.image_names)) {
    tinygltf::Image& out = gltf.images.emplace_back();
    out.name = image.name;
    if (embedded) {
      out.bufferView = buffer.add_alone(file.bytes);
      out.mimeType = file.type == ImageFile::Type::jpeg ? "image/jpeg" : "image/png";
    } else {
      out.uri = uri_of(name);
    }
  }
}

struct Document {
  std::vector<Blob> json;
  GltfBuffer buffer;
};

/// Without a name for the buffer's file, it and the images are embedded.
Document document_of(const Model& model, const std::string& buffer_name) {
  Accessors accessors;
  GltfJson json;
  GltfBuffer buffer;
  json.model().asset.generator = "ripkit";
  add_nodes(*model.scene, json);
  add_geometry(model.scene, accessors, json, buffer);
  add_materials(*model.scene, json.model());
  add_images(model, buffer_name.empty(), json.model(), buffer);
  check_limit(buffer.size(), limits::gltf_bytes, "bytes of glTF");
  json.model().bufferViews = buffer.views();
  return {json.print(buffer.size(), uri_of(buffer_name)), std::move(buffer)};
}

Blob words(std::initializer_list<std::size_t> numbers) {
  return Blob::own(std::vector<std::uint32_t>(numbers.begin(), numbers.end()));
}

}  // namespace

std::vector<OutputFile> write_glb(const Model& model) {
  constexpr std::uint32_t glb_magic = 0x46546C67;
  constexpr std::uint32_t json_chunk = 0x4E4F534A;
  constexpr std::uint32_t binary_chunk = 0x004E4942;

  auto [json, buffer] = document_of(model, "");
  json.push_back(Blob::own(std::string(padding_after(total_size(json)), ' ')));
  const std::size_t json_size = total_size(json);
  const std::size_t size = 20 + json_size + (buffer.size() > 0 ? 8 + buffer.size() : 0);
  check_limit(size, limits::gltf_bytes, "bytes of glTF");
  std::vector<Blob> pieces{words({glb_magic, 2, size, json_size, json_chunk})};
  pieces.append_range(json);
  if (buffer.size() > 0) {
    pieces.push_back(words({buffer.size(), binary_chunk}));
    pieces.append_range(std::move(buffer).pieces() | std::views::as_rvalue);
  }
  std::vector<OutputFile> files;
  files.push_back({model.stem + ".glb", std::move(pieces)});
  return files;
}

std::vector<OutputFile> write_gltf(const Model& model) {
  const std::string buffer_name = plain_word(model.stem) + ".bin";
  auto [json, buffer] = document_of(model, buffer_name);
  std::vector<OutputFile> files;
  if (buffer.size() > 0) {
    files.push_back({buffer_name, std::move(buffer).pieces()});
  }
  files.push_back({model.stem + ".gltf", std::move(json)});
  return files;
}

}  // namespace ripkit
