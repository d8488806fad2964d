#include "ripkit/export.hpp"

#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "base/reader.hpp"
#include "builders/canvas.hpp"
#include "codec/image_file.hpp"
#include "model/finish.hpp"
#include "model/pixels.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

using Json = nlohmann::json;

class Export : public testing::Test {
 protected:
  Export() {
    scene.add(Mesh{"mesh",
                   {{.indices = {0, 1, 2},
                     .positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}},
                     .normals = {{0, 0, 2}, {0, 0, 2}, {0, 0, 2}},
                     .uv_sets = {{{0, 0}, {1, 0}, {0, 0.25F}}}}}});
    scene.add(Node{.name = "a node", .mesh = 0});
  }

  Primitive& primitive() { return scene.meshes[0].primitives[0]; }

  void add_texture(Image image, Sampler sampler = {}) {
    primitive().material =
        scene.add(Material{.name = "skin", .base_texture = Texture{scene.add(std::move(image)), sampler}});
  }

  std::map<std::string, std::string> as(Target target) {
    Scene finished = scene;
    finish(finished);
    ImageEncoder encoder;
    std::map<std::string, std::string> files;
    for (const OutputFile& file : export_scene(std::move(finished), target, "m", encoder, diagnostics)) {
      files[file.name] = chars_of(file.joined());
    }
    return files;
  }

  Json gltf() { return Json::parse(as(Target::gltf).at("m.gltf")); }

  /// The first element of an attribute of the first primitive.
  template <int Length, typename T>
  glm::vec<Length, T> first(const std::string& attribute) {
    const Json json = gltf();
    const Json accessor = json["accessors"][json["meshes"][0]["primitives"][0]["attributes"][attribute].get<int>()];
    const int offset =
        json["bufferViews"][accessor["bufferView"].get<int>()].value("byteOffset", 0) + accessor.value("byteOffset", 0);
    return Reader(bytes_of(as(Target::gltf).at("m.bin"))).at(offset).template vector<Length, T>();
  }

  Scene scene;
  Diagnostics diagnostics;
};

TEST_F(Export, GlbHasAlignedChunksThatAddUp) {
  const std::string glb = as(Target::glb).at("m.glb");
  Reader file(bytes_of(glb));
  file.expect("glTF", "magic");
  EXPECT_EQ(file.u32(), 2);
  EXPECT_EQ(file.u32(), glb.size());
  const std::uint32_t json_size = file.u32();
  file.expect("JSON", "type");
  EXPECT_EQ(json_size % 4, 0);
  const Json json = Json::parse(file.text(json_size));
  // Three 16-bit indices and their padding, then three vertices of 32 bytes.
  EXPECT_EQ(file.u32(), 8 + 96);
  EXPECT_EQ(json["buffers"], Json::parse(R"([{"byteLength": 104}])"));
  EXPECT_EQ(json["accessors"][1]["max"], Json::parse("[1, 2, 0]"));
}

TEST_F(Export, IndicesWidenBeforeTheyReachTheRestartValue) {
  primitive() = {.indices = {0, 1, 65534}, .positions = std::vector<glm::vec3>(65535)};
  EXPECT_EQ(gltf()["accessors"][0]["componentType"], 5123);
  primitive().positions.emplace_back(0);
  EXPECT_EQ(gltf()["accessors"][0]["componentType"], 5125);
}

TEST_F(Export, LongListsAreJoinedFromTheirSlices) {
  for (const std::size_t count : {256, 257, 512, 700}) {
    while (scene.nodes.size() < count) {
      Mesh mesh = scene.meshes[0];
      mesh.name = fmt::format("]{}[", scene.meshes.size());
      mesh.primitives[0].positions[1].x = static_cast<float>(scene.meshes.size());
      scene.add(Node{.name = mesh.name, .parent = scene.nodes.size() - 1, .mesh = scene.add(mesh)});
    }
    const Json json = gltf();
    const std::size_t last = count - 1;
    ASSERT_EQ(json["nodes"].size(), count);
    ASSERT_EQ(json["accessors"].size(), 4 * count);
    EXPECT_EQ(json["nodes"][last]["name"], fmt::format("]{}[", last));
    EXPECT_EQ(json["nodes"][last - 1]["children"], Json::array({last}));
    EXPECT_EQ(json["meshes"].back()["primitives"][0]["indices"], 4 * last);
    EXPECT_EQ(json["meshes"].back()["primitives"][0]["attributes"],
              Json({{"POSITION", 4 * last + 1}, {"NORMAL", 4 * last + 2}, {"TEXCOORD_0", 4 * last + 3}}));
    EXPECT_EQ(json["accessors"][4 * last + 1]["max"], Json::array({last, 2, 0}));
    EXPECT_EQ(json["accessors"][4 * last + 1]["byteOffset"], 72 * last);
  }
}

TEST_F(Export, AGlbPastTheLimitIsRefused) {
  // Each image is the same 16 MiB, so that the test needs no more than that.
  Pixels noise(2048, 2048);
  std::ranges::generate(noise.colors(), [random = std::mt19937(1)]() mutable {
    return std::bit_cast<Rgba>(static_cast<std::uint32_t>(random()));
  });
  Image image = image_of("noise", std::move(noise));
  image.identity = "noise";
  for (int i = 0; i < 128; ++i) {
    scene.meshes[0].primitives.push_back(primitive());
    add_texture(image);
  }
  EXPECT_THAT(error_of([&] { as(Target::glb); }), HasSubstr("bytes of glTF is past the limit of 2146435072"));
}

TEST_F(Export, ObjNumbersAreExactHoweverOftenTheyComeBack) {
  primitive() = {.indices = {0, 1, 2}, .uv_sets = {{}}};
  std::string expected;
  for (int i = 0; i < 9000; ++i) {
    primitive().positions.emplace_back(static_cast<float>(i % 3000) + 0.5F, -0.F, 0.5F);
    primitive().colors.emplace_back(0.5F, 0, 1, 1);
    primitive().uv_sets[0].emplace_back(-9e15F, 1);
    expected += fmt::format("v {}.5 0 0.5 0.735 0 1\n", i % 3000);
  }
  EXPECT_THAT(as(Target::obj).at("m.obj"), HasSubstr(expected + "vt -9000000000000000 0\n"));
}

TEST_F(Export, NormalsAndWeightsAreNormalised) {
  scene.nodes[0].skin =
      scene.add(Skin{"", {scene.add(Node{}), scene.add(Node{.parent = 1})}, {glm::mat4(1), glm::mat4(1)}});
  primitive().influence_sets = {std::vector<Influences>(3, {{0, 1, 1, 0}, {1, 1, 2, 0}})};
  EXPECT_EQ((first<3, float>("NORMAL")), glm::vec3(0, 0, 1));
  EXPECT_EQ((first<4, std::uint16_t>("JOINTS_0")), glm::u16vec4(1, 0, 0, 0));
  EXPECT_EQ((first<4, float>("WEIGHTS_0")), glm::vec4(0.75F, 0.25F, 0, 0));
}

TEST_F(Export, NodeExtrasAreFlatAndSceneExtrasAreNot) {
  scene.extras = scene.nodes[0].extras = {{"wind", Object{{"strength", 3}, {"way", Array{1, 2}}}}};
  EXPECT_EQ(gltf()["nodes"][0]["extras"], Json::parse(R"({"wind.strength": 3, "wind.way": "[1,2]"})"));
  EXPECT_EQ(gltf()["scenes"][0]["extras"], Json::parse(R"({"wind": {"strength": 3, "way": [1, 2]}})"));
}

TEST_F(Export, ShearIsBakedIntoTheMesh) {
  glm::mat4 shear(1);
  shear[1].x = 0.5F;
  scene.nodes[0].transform = shear;
  EXPECT_FALSE(gltf()["nodes"][0].contains("matrix"));
  EXPECT_THAT(as(Target::obj).at("m.obj"), HasSubstr("v 1 2 0\n"));
}

TEST_F(Export, ObjBakesMirroredInstancesAndFlipsV) {
  scene.add(Node{.name = "a node", .transform = Trs{.translation = {0, 0, 5}, .scale = {-1, 1, 1}}, .mesh = 0});
  EXPECT_EQ(as(Target::obj).at("m.obj"),
            "# ripkit\no a_node\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 1\nvt 1 1\nvt 0 0.75\nvn 0 0 1\nvn 0 0 1\nvn 0 0 1\n"
            "f 1/1/1 2/2/2 3/3/3\no a_node~2\nv 0 0 5\nv -1 0 5\nv 0 2 5\nvn 0 0 1\nvn 0 0 1\nvn 0 0 1\n"
            "f 4/1/4 6/3/6 5/2/5\n# end\n");
}

TEST_F(Export, ObjGetsAMirroredTextureWithItsReflection) {
  const Rgba red{255, 0, 0, 255};
  const Rgba blue{0, 0, 255, 255};
  add_texture(image_of("t", build::Canvas(2, 1, red).rectangle({1, 0}, {1, 1}, blue).pixels()), {Wrap::mirror});
  const auto files = as(Target::obj);
  EXPECT_THAT(files.at("m.obj"), HasSubstr("vt 0.5 1\n"));
  EXPECT_THAT(colors_of(open_image({"", Blob::own(files.at("m.t-mirrored2x1.png"))}).image),
              ElementsAre(red, blue, blue, red));
}

TEST_F(Export, ObjColoursEveryVertexIfItColoursAny) {
  Primitive colored = primitive();
  colored.colors.assign(3, {1, 0, 0, 1});
  scene.meshes[0].primitives.push_back(colored);
  const std::string obj = as(Target::obj).at("m.obj");
  EXPECT_THAT(obj, HasSubstr("v 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 2 0 1 1 1\n"));
  EXPECT_THAT(obj, HasSubstr("v 0 2 0 1 0 0\n"));
}

TEST_F(Export, MtlHasLinearColoursAndShininess) {
  primitive().material = scene.add(Material{.name = "a", .base_color = {0.5F, 0.25F, 0, 1}, .roughness = 0.3F});
  const std::string mtl = as(Target::obj).at("m.mtl");
  EXPECT_THAT(mtl, HasSubstr("newmtl a\nKd 0.5 0.25 0\nKs 0 0 0\nKe 0 0 0\nNs 490\nd 1\n"));
  EXPECT_THAT(mtl, testing::EndsWith("\n# end\n"));
}

TEST_F(Export, MtlTintsGoIntoTheTextureInLinearLight) {
  add_texture(image_of("t", build::Canvas(1, 1, {255, 128, 200, 100}).pixels()));
  scene.materials[0].base_color = {0.5F, 0.5F, 1, 0.2F};
  scene.materials[0].alpha_mode = AlphaMode::blend;
  const auto files = as(Target::obj);
  const std::string name = "m.t-tintedbcbcff33.png";
  EXPECT_THAT(files.at("m.mtl"), HasSubstr("newmtl skin\nKd 1 1 1\n"));
  EXPECT_THAT(files.at("m.mtl"), HasSubstr("d 1\nillum 2\nmap_Kd " + name + "\nmap_d -imfchan m " + name + "\n"));
  // 128 is 0.216 in linear light, and half of that is 92.4 in sRGB.
  const Rgba texel = colors_of(open_image({"", Blob::own(files.at(name))}).image).at(0);
  EXPECT_EQ((Rgba{texel.r, 0, texel.b, texel.a}), (Rgba{188, 0, 200, 20}));
  EXPECT_NEAR(texel.g, 92.4, 1);
}

TEST_F(Export, APngPassesThroughUnlessItIsDamaged) {
  Buffer png = build::png_of(build::Canvas(3, 3, {1, 2, 3, 4}).pixels());
  add_texture(open_image({"t.png", Blob::own(png)}).image);
  EXPECT_EQ(as(Target::gltf).at("m.t.png"), chars_of(png));
  png[png.size() - 20] ^= 1U;
  scene.images[0] = open_image({"t.png", Blob::own(png)}).image;
  EXPECT_FALSE(gltf().contains("images"));
  EXPECT_THAT(diagnostics.messages().at(0).text, HasSubstr("checksum"));
}

TEST_F(Export, TheValidatorRefusesWhatGltfCannotHold) {
  primitive().indices[2] = 3;
  EXPECT_THAT(error_of([&] { gltf(); }), HasSubstr("malformed"));
  primitive().indices[2] = 2;
  primitive().positions[0].x = NAN;
  EXPECT_THAT(error_of([&] { gltf(); }), HasSubstr("malformed"));
}

TEST(ImageEncoder, GivesTheSameBytesWhereverItsMemoryLies) {
  const Image image = image_of("", build::Canvas(4, 4, {16, 32, 48, 200}).pixels());
  std::vector<Buffer> ballast;
  std::set<std::string> results;
  for (int i = 0; i < 500; ++i) {
    std::jthread([&] {
      ballast.emplace_back(70'000);
      results.emplace(chars_of(ImageEncoder().encode(image, false).bytes.bytes()));
    }).join();
  }
  EXPECT_EQ(results.size(), 1);
}

TEST(ImageEncoder, RepacksAPngOnlyForSmall) {
  const Blob loose = ImageEncoder().encode(image_of("", build::Canvas(99, 99, {1, 2, 3, 4}).pixels()), false).bytes;
  const Image image = open_image({"a.png", loose}).image;
  const Blob tight = ImageEncoder(Compression::small).encode(image, false).bytes;
  EXPECT_EQ(ImageEncoder().encode(image, false).bytes.size(), loose.size());
  EXPECT_LT(tight.size(), loose.size());
  EXPECT_EQ(colors_of(open_image({"", tight}).image), colors_of(image));
}

TEST(Png, MayHaveAnEmptyDataChunk) {
  const Rgba color{1, 2, 3, 4};
  const std::string png(chars_of(build::png_of(build::Canvas(1, 1, color).pixels())));
  const std::string header_and_empty_chunk = png.substr(0, 33) + std::string("\0\0\0\0IDAT\x35\xAF\x06\x1E", 12);
  const auto with = [&](const std::string& rest) { return open_image({"", Blob::own(header_and_empty_chunk + rest)}); };
  EXPECT_THAT(colors_of(with(png.substr(33)).image), ElementsAre(color));
  const std::string end_chunk = png.substr(png.size() - 12);
  EXPECT_THAT(error_of([&] { colors_of(with(end_chunk).image); }), HasSubstr("the image data is damaged"));
}

TEST(ImageEncoder, WritesAlphaOnlyIfThereIsAny) {
  for (const auto& [alpha, color_type] : {std::pair(255, 2), std::pair(254, 6)}) {
    const Rgba last{7, 8, 9, static_cast<std::uint8_t>(alpha)};
    const Image image = image_of("", build::Canvas(3, 1, {1, 2, 3, 255}).rectangle({2, 0}, {1, 1}, last).pixels());
    const Blob png = ImageEncoder().encode(image, false).bytes;
    EXPECT_EQ(png.bytes()[25], color_type);
    EXPECT_EQ(colors_of(open_image({"", png}).image), colors_of(image));
  }
}

TEST(ImageEncoder, LoadsASharedImageOnce) {
  int loads = 0;
  const Image image{"t", 1, 1, [&] { return ++loads, Pixels(1, 1); }, "identity"};
  ImageEncoder encoder;
  encoder.encode(image, true);
  encoder.encode(image, true);
  EXPECT_EQ(loads, 1);
}

}  // namespace
}  // namespace ripkit::test
