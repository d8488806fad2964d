#include <random>

#include "base/fail.hpp"
#include "builders/vdrift/saved_gltf.hpp"
#include "fuzz/edits.hpp"
#include "fuzz/exercise.hpp"
#include "import/gltf.hpp"
#include "model/finish.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

using build::vdrift::gltf_with_every_feature;
using build::vdrift::SavedGltf;

Scene imported(const Buffer& file, const Files& beside = {}, std::vector<std::string>* asked = nullptr) {
  Scene scene = import_gltf({"a", Blob::own(file)}, [&](std::string_view path) {
    if (asked != nullptr) {
      asked->emplace_back(path);
    }
    const auto found = beside.find(std::string(path));
    if (found == beside.end()) {
      fail(Code::missing_companion, "{} was not found", path);
    }
    return Source(found->first, Blob::own(found->second));
  });
  finish(scene);
  return scene;
}

TEST(Import, ReadsStripsFansAndEveryKindOfAccessor) {
  const Scene scene = imported(gltf_with_every_feature().glb());
  const std::vector<Primitive>& parts = scene.meshes.at(0).primitives;
  ASSERT_EQ(parts.size(), 2);
  EXPECT_THAT(parts[0].indices, ElementsAre(0, 1, 2, 1, 3, 2));
  EXPECT_THAT(parts[1].indices, ElementsAre(1, 3, 0, 3, 2, 0));
  EXPECT_THAT(parts[0].positions,
              ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(2, 1, 0)));
  EXPECT_EQ(parts[0].normals[1], glm::vec3(0, 0, -1));
  EXPECT_EQ(parts[0].uv_sets[0][1], glm::vec2(1, 0));
  // Scaled to (2, 3), turned to (3, -2), and moved down by 1.
  EXPECT_TRUE(is_near(parts[1].uv_sets.at(0)[3], {3, -1}));
}

TEST(Import, TakesTheDefaultSceneWithParentsFirst) {
  const Scene scene = imported(gltf_with_every_feature().glb());
  ASSERT_EQ(scene.nodes.size(), 3);
  EXPECT_EQ(scene.nodes[1].name + scene.meshes.at(0).name, "ashape");
  EXPECT_EQ(scene.nodes[1].parent, 0);
  EXPECT_EQ(std::get<Trs>(scene.nodes[0].transform).rotation.y, 1);
  EXPECT_EQ(std::get<Trs>(scene.nodes[2].transform).translation, glm::vec3(4, 5, 6));
  EXPECT_THAT(scene.skins.at(0).joints, ElementsAre(0));
}

TEST(Import, AsksForEachFileByItsDecodedName) {
  const SavedGltf saved = gltf_with_every_feature();
  std::vector<std::string> asked;
  imported(Writer().text("\xEF\xBB\xBF").bytes(saved.gltf("my%20data.bin")).data(), {{"my data.bin", saved.buffer}},
           &asked);
  EXPECT_THAT(asked, ElementsAre("a+b.png", "my data.bin"));
  EXPECT_THAT(error_of([&] { imported(saved.gltf("a.bin"), {{"a.bin", Buffer(191)}}); }),
              HasSubstr("buffer 0: offset 0x0: expected 192 bytes"));
}

TEST(Import, ReadsADataUri) {
  const SavedGltf saved{R"("bufferViews":[{"buffer":0,"byteLength":9}],"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
      "accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3"}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])",
                        Buffer(9)};
  EXPECT_EQ(
      imported(saved.gltf("data:application/octet-stream;base64,AAECAwQFBgcI")).meshes[0].primitives[0].positions[2],
      glm::vec3(6, 7, 8));
}

TEST(Import, NamesWhatIsWrong) {
  const std::vector<std::array<std::string, 3>> faults{
      {"KHR_mesh_quantization", "KHR_draco_mesh_compression", "needs the extension KHR_draco_mesh_compression"},
      {"KHR_mesh_quantization", "EXT_meshopt_compression", "needs the extension EXT_meshopt_compression"},
      {R"("scene":1)", R"("extensionsUsed":["EXT_mesh_gpu_instancing"])", "EXT_mesh_gpu_instancing"},
      {R"("scene":1)", R"("scene":2)", "scene 2 does not exist"},
      {R"("scene":1)", R"("scene":4294967296)", "\"scene\": expected a whole number"},
      {R"("scene":1)", R"("scene":1e999)", "too large"},
      {R"("scene":1)", R"("extras":)" + std::string(100000, '['), "65 levels of JSON"},
      {"[0,3]", "[0,2]", "node 2 has two parents, or lies below itself"},
      {"[0,3]", "{}", "\"children\": expected JSON of type array"},
      {"[1,2,3]", "[1,2]", "node 'root': expected 3 numbers as its translation"},
      {R"("byteLength":80)", R"("byteLength":81)", "buffer view 1: offset 0x70: expected 81 bytes"},
      {R"("byteStride":28)", R"("byteStride":8)", "12 bytes, but a stride of 8"},
      {R"("count":4)", R"("count":5)", "accessor 0: buffer view 0: offset 0x0: expected 124 bytes"},
      {R"("count":4)", R"("count":3)", "replaces element 3, but has 3"},
      {R"("count":4)", R"("count":2000000000)", "all buffers have only 192 bytes"},
      {R"("count":4,)", "", "'count' property is missing"},
      {R"("POSITION":0)", R"("POSITION":2)", "accessor 2: its type does not fit"},
      {R"("POSITION":0)", R"("POSITION":7)", "accessor 7 does not exist"},
      {R"(5121,"count":4,"type":"SCALAR")", R"(5123,"count":4,"type":"SCALAR")", "an index is past the last vertex"},
      {R"(5121,"count":4,"type":"SCALAR")", R"(5126,"count":4,"type":"SCALAR")", "component type 5126"},
      {R"("skin":0)", R"("weights":[0.5])", "apply its shape keys"},
      {R"("joints":[2])", R"("joints":[1])", "joint 1 of its skin is no node of the scene"}};
  for (const auto& [from, to, message] : faults) {
    SavedGltf saved = gltf_with_every_feature();
    saved.properties.replace(saved.properties.find(from), from.size(), to);
    EXPECT_THAT(error_of([&] { imported(saved.glb()); }), HasSubstr(message));
  }
}

TEST(Import, RefusesABinaryChunkThatRunsPastTheEnd) {
  Buffer glb = gltf_with_every_feature().glb();
  glb.resize(glb.size() - 8);
  EXPECT_THAT(error_of([&] { imported(Writer().bytes(glb).patch_u32(8, glb.size()).data()); }),
              HasSubstr("binary chunk"));
}

TEST(Import, DamagedEditsAreRefusedOrPutBack) {
  const std::vector<fuzz::Seed> seeds = fuzz::edit_seeds();
  std::mt19937 random(1);
  for (std::size_t round = 0; round < 200; ++round) {
    const fuzz::Seed& seed = seeds[round % seeds.size()];
    fuzz::Case content = seed.content;
    Buffer& edit = content.files.at("edit");
    // A changed digit keeps JSON whole, and so gets further.
    for (int changes = round < seeds.size() ? 0 : 2; changes > 0; --changes) {
      const auto from = edit.begin() + static_cast<std::ptrdiff_t>(random() % edit.size());
      const auto digit = std::find_if(from, edit.end(), [](std::uint8_t byte) { return byte >= '0' && byte <= '9'; });
      if (seed.format == fuzz::pack_gltf && digit != edit.end()) {
        *digit = static_cast<std::uint8_t>('0' + random() % 10);
      } else {
        *from = static_cast<std::uint8_t>(random());
      }
    }
    const std::size_t taken = fuzz::exercise(content, seed.format);
    EXPECT_TRUE(taken > 0 || round >= seeds.size()) << content.input;
  }
}

}  // namespace
}  // namespace ripkit::test
