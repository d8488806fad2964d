#include "builders/vdrift/saved_gltf.hpp"

#include <glm/mat4x4.hpp>

namespace ripkit::build::vdrift {
namespace {

std::string json_around(const SavedGltf& saved, const std::string& uri_property) {
  return R"({"asset":{"version":"2.0"},"buffers":[{)" + uri_property + R"("byteLength":)" +
         std::to_string(saved.buffer.size()) + "}]," + saved.properties + "}";
}

}  // namespace

Buffer SavedGltf::glb() const {
  std::string json = json_around(*this, "");
  json.append((4 - json.size() % 4) % 4, ' ');
  const Buffer data = Writer().bytes(buffer).align(4).data();
  Writer file;
  file.text("glTF").u32(2).u32(28 + json.size() + data.size());
  return file.u32(json.size()).text("JSON").text(json).u32(data.size()).text("BIN", 4).bytes(data).data();
}

Buffer SavedGltf::gltf(std::string_view buffer_uri) const {
  return buffer_of(json_around(*this, R"("uri":")" + std::string(buffer_uri) + "\","));
}

SavedGltf gltf_with_every_feature() {
  Writer data;
  for (const glm::ivec2 corner : {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(1, 1)}) {
    data.put(glm::vec3(corner, 0)).put(glm::i8vec4(0, 0, -128, 0)).put(glm::u16vec2(corner * 65535));
    data.put(glm::u8vec4(0)).put(glm::u8vec4(255, 0, 0, 0));
  }
  data.u8(0).u8(1).u8(3).u8(2).put(glm::vec3(2, 1, 0)).bytes(bytes_of(std::array{glm::mat4(1)}));
  return {R"("extensionsRequired":["KHR_mesh_quantization","KHR_texture_transform"],
"bufferViews":[{"buffer":0,"byteLength":112,"byteStride":28},{"buffer":0,"byteOffset":112,"byteLength":80}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":1,
"indices":{"bufferView":1,"byteOffset":2,"componentType":5121},"values":{"bufferView":1,"byteOffset":4}}},
{"bufferView":0,"byteOffset":12,"componentType":5120,"normalized":true,"count":4,"type":"VEC3"},
{"bufferView":0,"byteOffset":16,"componentType":5123,"normalized":true,"count":4,"type":"VEC2"},
{"bufferView":0,"byteOffset":20,"componentType":5121,"count":4,"type":"VEC4"},
{"bufferView":0,"byteOffset":24,"componentType":5121,"normalized":true,"count":4,"type":"VEC4"},
{"bufferView":1,"componentType":5121,"count":4,"type":"SCALAR"},
{"bufferView":1,"byteOffset":16,"componentType":5126,"count":1,"type":"MAT4"}],
"images":[{"uri":"a+b.png"},{"bufferView":77}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{
"KHR_texture_transform":{"offset":[0,1],"rotation":1.5707964,"scale":[2,3],"texCoord":1}}}}}],
"meshes":[{"name":"shape","primitives":[
{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"JOINTS_0":3,"WEIGHTS_0":4},"mode":5},
{"attributes":{"POSITION":0,"TEXCOORD_1":2,"JOINTS_0":3,"WEIGHTS_0":4},"indices":5,"mode":6,"material":0},
{"attributes":{"POSITION":0},"mode":1}]}],
"skins":[{"joints":[2],"inverseBindMatrices":6}],
"nodes":[{"name":"a","mesh":0,"skin":0},{"name":"elsewhere","mesh":0},
{"name":"root","children":[0,3],"translation":[1,2,3],"rotation":[0,1,0,0],"scale":[2,2,2]},
{"name":"lamp","camera":9,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,4,5,6,1]}],
"scenes":[{"nodes":[1]},{"nodes":[2]}],"scene":1)",
          data.data()};
}

}  // namespace ripkit::build::vdrift
