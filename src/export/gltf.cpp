#include <sstream>

#include "base/fail.hpp"
#include "base/names.hpp"
#include "export/gltf_parts.hpp"
#include "export/writers.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

int add_camera(const Camera& camera, tinygltf::Model& gltf) {
  tinygltf::Camera& out = gltf.cameras.emplace_back();
  out.type = "perspective";
  out.perspective.yfov = camera.vertical_fov;
  out.perspective.aspectRatio = camera.aspect;
  out.perspective.znear = camera.near_plane;
  out.perspective.zfar = camera.near_plane * 1e6;  // tinygltf cannot leave it out
  return id_of(gltf.cameras.size() - 1);
}

void describe(const Trs& trs, tinygltf::Node& out) {
  const Trs identity;
  if (trs.translation != identity.translation) {
    out.translation = numbers_of(trs.translation);
  }
  if (trs.rotation != identity.rotation) {
    out.rotation = {trs.rotation.x, trs.rotation.y, trs.rotation.z, trs.rotation.w};
  }
  if (trs.scale != identity.scale) {
    out.scale = numbers_of(trs.scale);
  }
}

void add_nodes(const Scene& scene, tinygltf::Model& gltf) {
  tinygltf::Scene& root = gltf.scenes.emplace_back();
  root.name = scene.name;
  root.extras = extras_of(scene.extras);
  gltf.defaultScene = 0;
  gltf.nodes.resize(scene.nodes.size());
  for (Index i = 0; i < scene.nodes.size(); ++i) {
    const Node& node = scene.nodes[i];
    tinygltf::Node& out = gltf.nodes[i];
    out.name = node.name;
    out.mesh = id_of(node.mesh);
    out.skin = id_of(node.skin);
    out.camera = node.camera ? add_camera(*node.camera, gltf) : -1;
    out.extras = flat_extras_of(node.extras);
    describe(std::get<Trs>(node.transform), out);
    (node.parent ? gltf.nodes[*node.parent].children : root.nodes).push_back(id_of(i));
  }
}

void add_images(const Model& model, bool embedded, tinygltf::Model& gltf, GltfBuffer& buffer) {
  for (Index i = 0; i < model.images.size(); ++i) {
    tinygltf::Image& out = gltf.images.emplace_back();
    out.name = model.scene->images[i].name;
    if (embedded) {
      out.bufferView = buffer.add_alone(model.images[i].bytes);
      out.mimeType = model.images[i].type == ImageFile::Type::jpeg ? "image/jpeg" : "image/png";
    } else {
      out.uri = uri_of(model.image_names[i]);
    }
  }
}

struct Document {
  std::string json;
  GltfBuffer buffer;
};

/// Without a name for the buffer's file, it and the images are embedded.
Document document_of(const Model& model, const std::string& buffer_name) {
  tinygltf::Model gltf;
  gltf.asset.generator = "ripkit";
  GltfBuffer buffer;
  add_nodes(*model.scene, gltf);
  add_geometry(model.scene, gltf, buffer);
  add_materials(*model.scene, gltf);
  add_images(model, buffer_name.empty(), gltf, buffer);
  check_limit(buffer.size(), limits::gltf_bytes, "bytes of glTF");
  gltf.bufferViews = buffer.views();

  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);  // or it would swallow std::bad_alloc
  writer.WriteGltfSceneToStream(&gltf, stream, false, false);
  std::string json = std::move(stream).str();
  if (!json.starts_with('{') || !json.ends_with("}\n")) {
    fail(Code::internal, "the glTF JSON could not be written");
  }
  // tinygltf can only declare a buffer that it holds a copy of.
  if (buffer.size() > 0) {
    json.insert(
        json.size() - 2,
        fmt::format(R"(,"buffers":[{{{}"byteLength":{}}}])",
                    buffer_name.empty() ? "" : fmt::format(R"("uri":"{}",)", uri_of(buffer_name)), buffer.size()));
  }
  return {std::move(json), std::move(buffer)};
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
  json.append(padding_after(json.size()), ' ');
  const std::size_t size = 20 + json.size() + (buffer.size() > 0 ? 8 + buffer.size() : 0);
  check_limit(size, limits::gltf_bytes, "bytes of glTF");
  std::vector<Blob> pieces{words({glb_magic, 2, size, json.size(), json_chunk}), Blob::own(std::move(json))};
  if (buffer.size() > 0) {
    pieces.push_back(words({buffer.size(), binary_chunk}));
    std::ranges::move(buffer.pieces(), std::back_inserter(pieces));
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
    files.push_back({buffer_name, buffer.pieces()});
  }
  files.push_back({model.stem + ".gltf", {Blob::own(std::move(json))}});
  return files;
}

}  // namespace ripkit
