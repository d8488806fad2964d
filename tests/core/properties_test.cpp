// Whatever comes in is refused or gives valid output. The checks are in fuzz/checks.cpp.

#include <rapidcheck.h>

#include <cmath>

#include "export/png.hpp"
#include "fuzz/exercise.hpp"
#include "model/finish.hpp"
#include "ripkit/format.hpp"
#include "support/parsed.hpp"

namespace ripkit::test {
namespace {

constexpr float huge = std::numeric_limits<float>::max();
constexpr std::array odd_numbers{0.F,  -0.F,  -1.F, 1e-45F, 1e-30F, 1e-11F,   1e-6F,    1e6F,
                                 9e8F, 1e20F, huge, -huge,  NAN,    INFINITY, -INFINITY};

std::size_t below(std::size_t count) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)); }
bool one_in(std::size_t count) { return below(count) == count - 1; }

/// RapidCheck tries 100 cases of a property, and these have far more that matter.
void check_often(int hundreds, const std::function<void()>& property) {
  for (int round = 0; round < hundreds; ++round) {
    ASSERT_TRUE(rc::check([&] {
      // The seed is fixed, so each round starts further into the same random numbers.
      for (int skipped = 0; skipped < round; ++skipped) {
        below(2);
      }
      property();
    }));
  }
}

const std::vector<fuzz::Seed>& seeds() {
  static const std::vector<fuzz::Seed> all = fuzz::built_seeds();
  return all;
}

void damage(Buffer& bytes) {
  const std::size_t at = below(bytes.size() + 1);
  if (one_in(8)) {
    bytes.resize(at);
  } else if (one_in(3) && at + 4 <= bytes.size()) {
    std::ranges::copy(Writer().f32(odd_numbers.at(below(odd_numbers.size()))).data(), &bytes[at / 4 * 4]);
  } else if (at < bytes.size()) {
    bytes[at] = static_cast<std::uint8_t>(below(256));
  }
}

TEST(Seeds, ReachEveryFormatAndConvert) {
  std::map<std::string_view, std::size_t> assets;
  for (const fuzz::Seed& seed : seeds()) {
    SCOPED_TRACE(seed.content.input);
    const fuzz::Case content = fuzz::Case::unpack(seed.content.packed());
    EXPECT_EQ(content.files, seed.content.files);
    assets[seed.format] += fuzz::exercise(content, seed.format);
  }
  for (const Format* format : formats()) {
    ASSERT_TRUE(assets.contains(format->name)) << format->name;
    const bool gives_nothing = format->name == "juiced-other" || format->name == "xbg-material";
    EXPECT_TRUE(assets[format->name] > 0 || gives_nothing) << format->name;
  }
}

TEST(Regressions, StayFixed) {
  const Files cases = fuzz::read_tree(RIPKIT_SOURCE_DIR "/tests/fuzz/regressions");
  ASSERT_THAT(cases, Not(IsEmpty()));
  for (const auto& [path, bytes] : cases) {
    EXPECT_NO_THROW(fuzz::exercise(fuzz::Case::unpack(chars_of(bytes)), path.substr(0, path.find('/')))) << path;
  }
}

TEST(Properties, DamagedSeedsAreRefusedOrValid) {
  check_often(20, [] {
    const fuzz::Seed& seed = seeds()[below(seeds().size())];
    RC_LOG() << seed.content.input;
    fuzz::Case content = seed.content;
    for (std::size_t count = 1 + below(3); count > 0; --count) {
      damage(std::next(content.files.begin(), static_cast<int>(below(content.files.size())))->second);
    }
    fuzz::exercise(content, seed.format);
  });
}

/// A scene that uses every part of the model, and the numbers and indices in it.
struct Specimen {
  Specimen() {
    const Primitive triangle{.indices = {0, 1, 2},
                             .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                             .normals = {3, {0, 0, 1}},
                             .tangents = {3, {1, 0, 0, 1}},
                             .colors = {3, glm::vec4(1)},
                             .uv_sets = {{{0, 0}, {1, 0}, {0, 1}}},
                             .influence_sets = {{3, {{0, 1, 0, 0}, {0.5F, 0.5F, 0, 0}}}},
                             .custom = {{"_EXTRA", {3, glm::vec4(2)}}},
                             .material = 0};
    scene.images = {{"image", 2, 2, [this] { return ImageFile{ImageFile::Type::png, Blob::own(png)}; }}};
    scene.materials = {{.base_texture = Texture{}, .normal_texture = Texture{}, .alpha_mode = AlphaMode::mask}};
    scene.meshes = {{"rigid", {triangle}}, {"skinned", {triangle}}};
    scene.skins = {{"skin", {4, 5}, {2, glm::mat4(1)}}};
    scene.nodes = {{.transform = glm::mat4(1), .mesh = 0},
                   {.parent = 0, .mesh = 0, .spawn = true},
                   {.parent = 1, .transform = glm::mat4(1), .mesh = 0, .camera = Camera{}},
                   {.mesh = 1, .skin = 0},
                   {.transform = glm::mat4(1)},
                   {.parent = 4}};
  }

  /// In groups that belong together: one vector, one matrix.
  std::vector<std::span<float>> numbers() {
    std::vector<std::span<float>> groups;
    const auto add = [&](auto&... items) {
      (groups.emplace_back(reinterpret_cast<float*>(&items), sizeof items / sizeof(float)), ...);
    };
    for (Node& node : scene.nodes) {
      std::visit(add, node.transform);
    }
    for (Mesh& mesh : scene.meshes) {
      Primitive& part = mesh.primitives.at(0);
      add(part.positions[1], part.positions[2], part.normals[0], part.tangents[0], part.colors[0], part.uv_sets[0][0],
          part.influence_sets[0][0].weights, part.custom[0].values[0]);
    }
    Material& material = scene.materials[0];
    add(material.base_color, material.emissive, material.roughness, material.alpha_cutoff,
        material.base_texture->uv_scale, scene.skins[0].inverse_binds[0], *scene.nodes[2].camera);
    return groups;
  }

  Buffer png = OutputFile{"", {encode_png(Pixels(2, 2), Compression::fast)}}.joined();
  Scene scene;
};

/// True if the scene was accepted.
bool finish_and_export(Scene scene, float scale = 1) {
  if (!error_of([&] { finish(scene, scale); }).empty()) {
    return false;
  }
  fuzz::exercise(scene);
  return true;
}

TEST(Properties, TheSoundSpecimenIsAccepted) { EXPECT_TRUE(finish_and_export(Specimen().scene)); }

TEST(Properties, OddNumbersAreRefusedOrValid) {
  check_often(5, [] {
    Specimen specimen;
    const std::vector<std::span<float>> groups = specimen.numbers();
    for (std::size_t count = 1 + below(4); count > 0; --count) {
      const std::span<float> group = groups[below(one_in(2) ? specimen.scene.nodes.size() : groups.size())];
      const float number = odd_numbers.at(below(odd_numbers.size()));
      std::ranges::fill(one_in(4) ? group : group.subspan(below(group.size()), 1), number);
    }
    finish_and_export(specimen.scene, std::array{1.F, 1.F, 1e-6F, 1e6F}.at(below(4)));
  });
}

TEST(Properties, BadReferencesAndEmptyPartsAreRefusedOrValid) {
  check_often(5, [] {
    Specimen specimen;
    Scene& scene = specimen.scene;
    Node& node = scene.nodes[below(scene.nodes.size())];
    Primitive& part = scene.meshes[below(2)].primitives[0];
    Texture& texture = *scene.materials[0].base_texture;
    for (std::optional<Index>* index : {&node.parent, &node.mesh, &node.skin, &part.material}) {
      *index = !one_in(5) ? *index : one_in(3) ? std::nullopt : std::optional(below(7));
    }
    for (Index* index : {&texture.image, &texture.uv_set, scene.skins[0].joints.data()}) {
      *index = one_in(6) ? below(7) : *index;
    }
    part.topology = one_in(4) ? static_cast<Topology>(below(3)) : part.topology;
    part.indices.resize(one_in(4) ? below(7) : 3, static_cast<std::uint32_t>(below(4)));
    part.normals.resize(one_in(4) ? below(4) : 3);
    part.uv_sets.resize(below(2));
    part.influence_sets[0][0].joints[0] = static_cast<std::uint16_t>(one_in(6) ? below(4) : 0);
    part = one_in(10) ? Primitive{} : part;
    scene.nodes.resize(one_in(10) ? below(6) : 6);
    finish_and_export(scene);
  });
}

TEST(Properties, AnyNamesAndDamagedImagesGiveValidOutput) {
  check_often(5, [] {
    Specimen specimen;
    Scene& scene = specimen.scene;
    const auto text = [] { return *rc::gen::container<std::string>(rc::gen::arbitrary<char>()); };
    for (std::string* name : {&scene.name, &scene.nodes[0].name, &scene.meshes[0].name, &scene.materials[0].name,
                              &scene.images[0].name, &scene.skins[0].name}) {
      *name = text();
    }
    scene.nodes[0].extras = {{text(), text()}, {"number", odd_numbers.at(below(odd_numbers.size()))}};
    damage(specimen.png);
    RC_ASSERT(finish_and_export(scene));
  });
}

}  // namespace
}  // namespace ripkit::test
