#define TINYGLTF_IMPLEMENTATION
#include "export/tinygltf.hpp"

#include <fstream>
#include <sstream>

std::string ripkit::json_of(const tinygltf::Model& model) {
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);  // or it would swallow std::bad_alloc
  writer.WriteGltfSceneToStream(&model, stream, false, false);
  return std::move(stream).str();
}
