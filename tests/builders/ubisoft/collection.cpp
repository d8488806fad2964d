#include "builders/ubisoft/collection.hpp"

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/ubisoft/files.hpp"

namespace ripkit::build::ubisoft {
namespace {

Primitive ball(glm::vec3 centre, float radius, int segments) {
  Primitive shape = surface(segments, segments / 2, [&](float u, float v) {
    const float ring = std::sin(pi * v);
    return centre + radius * glm::vec3(-ring * std::sin(2 * pi * u), std::cos(pi * v), -ring * std::cos(2 * pi * u));
  });
  for (Index i = 0; i < shape.positions.size(); ++i) {
    shape.normals[i] = (shape.positions[i] - centre) / radius;
  }
  return shape;
}

/// Hangs down from `top`. Its weight passes from one bone to the next about its middle.
Primitive limb(glm::vec3 top, float length, std::uint16_t upper_bone, int segments) {
  std::vector<glm::vec2> profile;
  for (int ring = 0; ring <= segments; ++ring) {
    profile.emplace_back(0.05F, -length * static_cast<float>(ring) / static_cast<float>(segments));
  }
  Primitive shape = moved(lathe(profile, segments), top);
  shape.influence_sets.emplace_back();
  for (const glm::vec2& uv : shape.uv_sets[0]) {
    const float lower = std::round(glm::smoothstep(0.3F, 0.7F, uv.y) * 255) / 255;
    shape.influence_sets[0].push_back({{upper_bone, upper_bone + 1, 0, 0}, {1 - lower, lower, 0, 0}});
  }
  return shape;
}

std::vector<Part> robot_parts(const std::string& name, int segments) {
  enum : std::uint16_t { shell, chest, face, hose };
  std::vector<Part> parts;
  const auto add = [&](Primitive shape, std::uint16_t material) {
    parts.push_back({name, with_tangents(std::move(shape)), material});
  };
  add(bound_to(box({-0.26F, 0.6F, -0.17F}, {0.26F, 1.16F, 0.17F}), 1), shell);
  add(bound_to(quad({0.2F, 1.1F, -0.175F}, {-0.4F, 0, 0}, {0, -0.4F, 0}), 1), chest);
  add(bound_to(box({-0.2F, 1.22F, -0.15F}, {0.2F, 1.52F, 0.15F}), 2), shell);
  add(bound_to(quad({0.17F, 1.49F, -0.155F}, {-0.34F, 0, 0}, {0, -0.24F, 0}), 2), face);
  add(bound_to(moved(lathe({{0.07F, 0.1F}, {0.07F, 0}}, segments), {0, 1.14F, 0}), 2), hose);
  add(bound_to(ball({0, 1.54F, 0}, 0.05F, segments), 2), shell);
  for (const int side : {0, 1}) {
    const float x = side == 0 ? -1 : 1;
    const auto arm = static_cast<std::uint16_t>(3 + 4 * side);
    add(bound_to(ball({0.33F * x, 1.07F, 0}, 0.09F, segments), arm), shell);
    add(limb({0.34F * x, 1.05F, 0}, 0.48F, arm, segments), hose);
    add(bound_to(ball({0.34F * x, 0.54F, 0}, 0.075F, segments), arm + 1), shell);
    add(limb({0.14F * x, 0.62F, 0}, 0.54F, arm + 2, segments), hose);
    add(bound_to(box({0.14F * x - 0.09F, 0, -0.18F}, {0.14F * x + 0.09F, 0.1F, 0.1F}), arm + 3), shell);
  }
  return parts;
}

MaterialName material_named(const std::string& name) {
  return {name, R"(graphics\_materials\)" + name + ".material.bin"};
}

Figure robot(int segments) {
  Figure figure{{robot_parts("ROBOT_LOD-1", segments), robot_parts("ROBOT_LOD0", 6)},
                {{"Robot"}, {"Spine", 0, {{0, 0.6F, 0}}}, {"Head", 1, {{0, 0.6F, 0}}}},
                {material_named("shell"), material_named("chest"), material_named("face"), material_named("hose")}};
  for (const float x : {-1.F, 1.F}) {
    const std::string side = x < 0 ? "Left" : "Right";
    const Index arm = figure.bones.size();
    figure.bones.insert(figure.bones.end(), {{side + "Arm", 1, {{0.34F * x, 0.47F, 0}}},
                                             {side + "ForeArm", arm, {{0, -0.26F, 0}}},
                                             {side + "UpLeg", 0, {{0.14F * x, 0.62F, 0}}},
                                             {side + "Leg", arm + 2, {{0, -0.27F, 0}}}});
  }
  return figure;
}

Pixels chest_picture(int scale) {
  Canvas canvas(32 * scale, 32 * scale, {44, 52, 62, 255});
  canvas.rectangle(glm::ivec2(2) * scale, glm::ivec2(28, 13) * scale, {236, 232, 214, 255});
  canvas.text(glm::ivec2(6, 5) * scale, "XBG", scale, {44, 52, 62, 255});
  canvas.disc(glm::ivec2(7, 23) * scale, 3 * scale, {226, 72, 58, 255});
  canvas.disc(glm::ivec2(16, 23) * scale, 3 * scale, {244, 196, 60, 255});
  return canvas.disc(glm::ivec2(25, 23) * scale, 3 * scale, {92, 190, 110, 255}).pixels();
}

std::map<std::string, Buffer> robot_textures() {
  constexpr Rgba glow{90, 230, 255, 255};
  Canvas shell(64, 64, {232, 140, 44, 255});
  for (const glm::ivec2 rivet : {glm::ivec2(4, 4), {60, 4}, {4, 60}, {60, 60}}) {
    shell.disc(rivet, 2, {150, 84, 24, 255});
  }
  Canvas face(96, 64, {16, 22, 30, 255});
  face.disc({28, 24}, 11, glow).disc({68, 24}, 11, glow).rectangle({32, 48}, {32, 4}, glow);
  return {
      {"shell", xbt_of(shell.grain(4).pixels(), false)},
      {"face", xbt_of(face.pixels(), false)},
      {"hose", xbt_of(Canvas(8, 8, {170, 176, 184, 255}).rectangle({0, 0}, {8, 3}, {70, 76, 84, 255}).pixels(), false)},
      {"chest", xbt_of(chest_picture(2), false, {R"(graphics\robot\chest_mip0.xbt)"})},
      {"chest_mip0", xbt_of(chest_picture(4), false)}};
}

/// A skinned Far Cry 4 character in its unpacked game tree.
void add_robot(Files& files) {
  files["far-cry-4/graphics/robot/robot.xbg"] = hsem_of(robot(12));
  for (const auto& [name, texture] : robot_textures()) {
    files["far-cry-4/graphics/robot/" + name + ".xbt"] = texture;
  }
  for (const std::string name : {"shell", "chest", "face", "hose"}) {
    const std::string texture = R"(graphics\robot\)" + name + ".xbt";
    Parameters parameters{{{"DiffuseTexture1", texture}}, {{"SpecularPower", {20}}}};
    if (name == "face") {
      parameters.textures["IlluminationTexture"] = texture;
    } else if (name == "hose") {
      parameters.vectors["DiffuseTiling1"] = {1, 10};
    }
    files["far-cry-4/graphics/_materials/" + name + ".material.bin"] = far_cry_3_material(parameters);
  }
}

/// A Legion prop in a flat folder, as mods are.
void add_pillar_box(Files& files) {
  Primitive body = lathe({{0.26F, 1.3F}, {0.26F, 0.75F}, {0.26F, 0.2F}}, 32);
  const Primitive cap = lathe({{0.001F, 1.48F}, {0.12F, 1.46F}, {0.24F, 1.4F}, {0.31F, 1.33F}, {0.25F, 1.29F}}, 32);
  const Primitive base = lathe({{0.25F, 0.24F}, {0.29F, 0.21F}, {0.29F, 0.18F}, {0.29F, 0}}, 32);
  const Figure figure{{{{"body", std::move(body), 0}, {"cap", cap, 1}, {"base", base, 2}}},
                      {{"pillar_box"}},
                      {material_named("front"), material_named("red"), material_named("black")}};
  Canvas front(192, 128, {200, 32, 36, 255});
  front.rectangle({78, 14}, {36, 7}, {20, 16, 16, 255}).rectangle({82, 34}, {28, 30}, {240, 236, 224, 255});
  front.text({84, 76}, "POST", 1, {240, 200, 90, 255});
  for (const int y : {40, 46, 52, 58}) {
    front.rectangle({86, y}, {20, 1}, {60, 60, 60, 255});
  }
  files["legion/pillar_box.xbg"] = moeg_of(figure, {.game = WatchDogs::legion});
  files["legion/front.xbt"] = xbt_of(dds_of("DXT1", 192, 128, blocks_of(front.pixels(), false)), {}, 146);
  files["legion/front.material.bin"] = watch_dogs_material({{{"DiffuseTexture1", R"(graphics\props\front.xbt)"}}});
  files["legion/red.material.bin"] = watch_dogs_material({{}, {{"DiffuseColor1", {0.578F, 0.014F, 0.018F}}}});
  files["legion/black.material.bin"] = watch_dogs_material({{}, {{"DiffuseColor1", {0.02F, 0.02F, 0.02F}}}});
}

Files samples() {
  Files files;
  add_robot(files);
  add_pillar_box(files);
  return files;
}

Files workload(int size) {
  Figure figure = robot(6);
  figure.materials = {material_named("skin")};
  Primitive shape = with_tangents(limb({0, 1, 0}, 1, 1, 100));
  shape.colors.assign(shape.positions.size(), glm::vec4(1));
  figure.lods = {std::vector(5 * size, Part{"CROWD_LOD-1", std::move(shape)})};
  return {{"crowd.xbg", hsem_of(figure)},
          {"skin.material.bin", far_cry_3_material({{{"DiffuseTexture1", "skin.xbt"}}})},
          {"skin.xbt", xbt_of(Canvas(256, 256, {200, 150, 120, 255}).grain(12).pixels(), false)}};
}

void add_model_seeds(Files& files, const Parameters& parameters) {
  Primitive shape = with_tangents(quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0}));
  shape.colors.assign(4, glm::vec4(1));
  const Primitive skinned = bound_to(shape, 1);
  const Figure figure{{{{"A_STATE1", skinned}, {"A_STATE2", shape, 0, 1}}, {{"A", skinned}}},
                      {{"root"}, {"tip", 0, {{0, 1, 0}}}}};
  for (int game = 0; game < 5; ++game) {
    files["far-cry-" + std::to_string(game) + ".xbg"] = hsem_of(figure, {static_cast<FarCry>(game)});
  }
  files["ps3.xbg"] = hsem_of(figure, {FarCry::two, std::endian::big, VertexStyle::Position::floats});
  files["embedded.xbg"] =
      hsem_of(figure, {.game = FarCry::two, .embedded_material = embedded_material("paint.material.bin", parameters)});

  const MoegStyle split{.lods_in_mip = 1, .mip_path = "split.high.xbgmip", .physics = true};
  files["split.xbg"] = moeg_of(figure, split);
  files["split.high.xbgmip"] = xbgmip_of(figure, split);
  files["rigid.xbg"] = moeg_of({{figure.lods[1]}, figure.bones}, {.vertices = {.rigid_factor = 1}});
  files["watch-dogs-2.xbg"] = moeg_of(figure, {.game = WatchDogs::two, .physics = true});
  files["watch-dogs-2-searched.xbg"] = moeg_of(figure, {.game = WatchDogs::two, .unknown_blocks = true});
  for (int placement = 0; placement < 3; ++placement) {
    MoegStyle style{
        .game = WatchDogs::legion, .vehicle = placement == 1, .placement = static_cast<Placement>(placement)};
    files["legion-" + std::to_string(placement) + ".xbg"] = moeg_of(figure, style);
    style.vertices.position = VertexStyle::Position::box_fractions;
    files["legion-box-" + std::to_string(placement) + ".xbg"] = moeg_of(figure, style);
  }
}

Files seeds() {
  const Parameters parameters{{{"DiffuseTexture1", "dxt1.xbt"}, {"NormalTexture1", "dxt5.xbt"}},
                              {{"DiffuseColor1", {1, 0, 0}}, {"DiffuseTiling1", {2, 2}}, {"SpecularPower", {8}}},
                              {"AlphaTestEnabled", "TwoSided"}};
  const Buffer blocks = blocks_of(chest_picture(1), true);
  Files files{{"paint.material.bin", far_cry_3_material(parameters)},
              {"watch-dogs.material.bin", watch_dogs_material(parameters)},
              {"paint.xbm", far_cry_2_material(parameters)},
              {"dxt1.xbt", xbt_of(Canvas(4, 4, {9, 9, 9, 255}).pixels(), false, {"dxt5.xbt"})},
              {"dxt5.xbt", xbt_of(Canvas(8, 8, {9, 9, 9, 9}).grain(9).pixels(), true)}};
  for (const std::uint32_t format : {28, 74, 80, 83, 95, 98}) {
    files["dxgi-" + std::to_string(format) + ".xbt"] = xbt_of(dx10_of(format, 7, 5, Bytes(blocks).first(140)), {}, 146);
  }
  add_model_seeds(files, parameters);
  return files;
}

}  // namespace

Collection collection() { return {"xbg", samples, workload, seeds}; }

}  // namespace ripkit::build::ubisoft
