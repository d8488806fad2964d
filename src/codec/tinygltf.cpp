// tinygltf uses these without including them.
#include <fstream>
#include <sstream>

#define TINYGLTF_IMPLEMENTATION
#include "codec/tinygltf.hpp"

std::string ripkit::json_of(const tinygltf::Model& model) {
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);  // or it would swallow std::bad_alloc
  writer.WriteGltfSceneToStream(&model, stream, false, false);
  return std::move(stream).str();
}
