// .car: a VDrift car, put together from its meshes and textures.
#include "vdrift/car.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/names.hpp"
#include "base/reader.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "model/paint.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/companions.hpp"
#include "vdrift/meshes.hpp"

namespace ripkit::vdrift {
namespace {

const SearchPath& car_folders() {
  static const SearchPath folders = search_path("", "");
  return folders;
}

Car read_car(const Context& context) {
  const Config file = read_config(context.source, context, car_folders());
  if (context.outline.verbose()) {
    describe(file, context.outline.child("sections"));
  }
  if (const Config* wheels = file.section("wheel"); wheels != nullptr && !wheels->sections.empty()) {
    context.outline.set("dialect", "current");
    check_limit(file.sections.size() + wheels->sections.size(), limits::vdrift_car_sections, "sections of a car");
    return read_current_car(file, context);
  }
  if (file.section("wheel-fl") != nullptr) {
    context.outline.set("dialect", fmt::format("old, version {}", file.number("version", 1)));
    return read_old_car(file, context);
  }
  if (file.section("wheel-0") != nullptr) {
    fail(Code::unsupported,
         "this is the transitional dialect of 2010, with [wheel-0], whose parts ripkit cannot place");
  }
  fail(Code::malformed, "expected a section [wheel.fl] or [wheel-FL]");
}

/// An overlay that repeats an opaque part becomes that part's glow. As a part of its own it would cover it in black.
void switch_lights_on(Car& car) {
  if (car.light_fault) {
    throw Error(*car.light_fault);
  }
  const Index group = car.add({.name = "lights", .parent = 0});
  for (Part& light : car.lights) {
    const std::span solid = std::span(car.parts).first(group);
    const auto host = std::ranges::find_if(solid, [&](const Part& part) {
      return !light.mesh.empty() && equal_ignoring_case(part.mesh, light.mesh) &&
             part.look.alpha != Look::Alpha::blend && matrix_of(part.placement) == matrix_of(light.placement);
    });
    if (host != solid.end()) {
      host->look.glows.push_back(light.look.glows.front());
      light.mesh.clear();
    }
    light.parent = group;
    car.add(std::move(light));
  }
}

/// Puts on the skin that was asked for. Gives the names of all if they are to be offered in the model instead.
std::vector<std::string> choose_skin(Car& car, Context& context) {
  std::string& texture = car.parts[car.body].look.diffuse;
  car.skins.insert(car.skins.begin(), {"default", texture});
  UniqueNames unique;
  std::vector<std::string> names;
  for (const Skin& skin : car.skins) {
    names.push_back(unique.claim(skin.name));
  }
  texture = car.skins[context.choose_variant(names)].texture;
  const bool one_skin = names.size() == 1 || context.choices.variant_taken || context.options.variant == "all";
  return one_skin ? std::vector<std::string>{} : names;
}

/// The body gets a mesh of its own, because other parts may share its file and look but not its skins.
Index add_skinned_mesh(const Car& car, Index shared_mesh, Materials& materials, Scene& scene) {
  Mesh mesh = scene.meshes[shared_mesh];
  Look look = car.parts[car.body].look;
  for (const Skin& skin : car.skins) {
    look.diffuse = skin.texture;
    mesh.primitives.front().variant_materials.push_back(materials.add(look));
  }
  return scene.add(std::move(mesh));
}

void describe(const Car& car, Outline outline) {
  for (const Part& part : car.parts) {
    const Outline entry = outline.child(part.name);
    if (!part.mesh.empty()) {
      entry.set("mesh", part.mesh);
      entry.set("texture", part.look.diffuse);
    }
    if (part.placement.translation != glm::vec3(0)) {
      entry.set("position", half_turned(part.placement.translation));
    }
  }
}

void add_parts(Car& car, const Context& context, Scene& scene) {
  Meshes meshes(context, car_folders(), Winding::by_normals, scene);
  Materials materials(context, car_folders(), scene);
  for (auto& [name, shape] : car.generated) {
    meshes.provide(name, std::move(shape));
  }
  std::vector<std::string> names;
  for (const Part& part : car.parts) {
    if (!part.mesh.empty()) {
      names.push_back(part.mesh);
    }
  }
  const Losses losses = meshes.load(names);
  if (losses.count > 0 && losses.count == losses.wanted) {
    fail(losses.first().code, "none of the car's meshes can be read: {}", losses.first().text);
  }
  context.diagnostics.merge(losses.reasons);

  const Index root = scene.add(Node{.name = scene.name, .extras = scene.extras});
  for (const Part& part : car.parts) {
    Node node{.name = part.name,
              .parent = part.parent ? root + 1 + *part.parent : root,
              .transform = part.placement,
              .extras = part.extras};
    if (meshes.has(part.mesh)) {
      node.mesh = meshes.add(part.mesh, materials.add(part.look));
    }
    if (node.mesh && &part == &car.parts[car.body] && !scene.material_variants.empty()) {
      node.mesh = add_skinned_mesh(car, *node.mesh, materials, scene);
    }
    scene.add(std::move(node));
  }
  if (context.options.paint) {
    report_paint(materials.shows_repaint(), car.why_no_paint, context.diagnostics);
  }
}

}  // namespace

Match probe_car(const Probe& file) {
  // Apple's compiled asset catalogues.
  if (starts_with(file.head, "BOMStore")) {
    return Match::namesake;
  }
  // The wheels may come late, so a likely start decides whether to read on.
  constexpr std::uint64_t longest_search = 65536;
  const bool is_car = opens_section(chars_of(file.head), {"body", "engine", "camera", "wheel", "wheel-fl"}) &&
                      opens_section(chars_of(file.source.head(longest_search).bytes()), {"wheel.fl", "wheel-fl"});
  return is_car ? Match::certain : Match::no;
}

Asset parse_car(Context& context) {
  Car car = read_car(context);
  if ((!car.lights.empty() || car.light_fault) && context.wants(Layer::lights, "brake and reverse lights")) {
    switch_lights_on(car);
  }
  Scene scene{.name = std::string(file_stem(context.source.name()))};
  scene.material_variants = choose_skin(car, context);
  add_credits(context, "", scene.extras);
  describe(car, context.outline.child("parts"));
  add_parts(car, context, scene);
  turn_around(scene);
  scene.extras.append_range(car.extras);
  return {.scene = std::move(scene)};
}

std::vector<Source> parts_of_car(Context& context) {
  const Car car = read_car(context);
  std::vector<std::string> names;
  for (const std::vector<Part>* list : {&car.parts, &car.lights}) {
    for (const Part& part : *list) {
      names.push_back(part.mesh);
      part.look.list_textures(names);
    }
  }
  names.append_range(car.skins | std::views::transform(&Skin::texture));
  return find_all(names, context, car_folders());
}

}  // namespace ripkit::vdrift
