// .car: a VDrift car, put together from its meshes and textures.
#include "vdrift/scene/car.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "model/half_turn.hpp"
#include "model/paint.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/scene/documents.hpp"
#include "vdrift/scene/materials.hpp"
#include "vdrift/scene/meshes.hpp"

namespace ripkit::vdrift {
namespace {

Car link_either_dialect(const Config& file, const LinkContext& context) {
  if (context.outline.verbose()) {
    describe(file, context.outline.child("sections"));
  }
  if (const Config* wheels = file.section("wheel"); wheels != nullptr && !wheels->sections.empty()) {
    context.outline.set("version", "current dialect");
    check_limit(file.sections.size() + wheels->sections.size(), limits::vdrift_car_sections, "sections of a car");
    return link_current_car(file, context);
  }
  if (file.section("wheel-fl") != nullptr) {
    context.outline.set("version", fmt::format("old dialect, {}", file.number("version", 1)));
    return link_old_car(file, context);
  }
  if (file.section("wheel-0") != nullptr) {
    fail(Code::unsupported,
         "this is the transitional dialect of 2010, with [wheel-0], whose parts ripkit cannot place");
  }
  fail(Code::malformed, "expected a section [wheel.fl] or [wheel-FL]; the file is cut off or damaged");
}

/// An overlay that repeats an opaque part becomes that part's glow. As a part of its own it would cover it in black.
void switch_lights_on(Car& car) {
  if (car.light_fault) {
    throw Error(*car.light_fault);
  }
  const Index group = car.add({.name = "lights", .parent = 0});
  for (CarPart& light : car.lights) {
    const std::span solid = std::span(car.parts).first(group);
    const auto host = std::ranges::find_if(solid, [&](const CarPart& part) {
      return !light.mesh.empty() && equal_ignoring_case(part.mesh, light.mesh) &&
             part.style.alpha != DrawStyle::Alpha::blend && matrix_of(part.placement) == matrix_of(light.placement);
    });
    if (host != solid.end()) {
      host->style.glows.push_back(light.style.glows.front());
      light.mesh.clear();
    }
    light.parent = group;
    car.add(std::move(light));
  }
}

void repaint(Car& car, Rgb paint) {
  for (CarPart& part : car.parts) {
    if (part.takes_paint) {
      part.style.color = paint;
      part.style.repainted = true;
    }
  }
}

/// The body gets a mesh of its own, because other parts may share its file and style but not its skins.
Index add_skinned_mesh(const Car& car, Index shared_mesh, SceneMaterials& materials, Scene& scene) {
  Mesh mesh = scene.meshes[shared_mesh];
  DrawStyle style = car.parts[car.body].style;
  for (const CarSkin& skin : car.skins) {
    style.diffuse = skin.texture;
    mesh.primitives.front().variant_materials.push_back(materials.add(style));
  }
  return scene.add(std::move(mesh));
}

void describe(const Car& car, Outline outline) {
  for (const CarPart& part : car.parts) {
    const Outline entry = outline.child(part.name);
    if (!part.mesh.empty()) {
      entry.set("mesh", part.mesh);
      entry.set("texture", part.style.diffuse);
    }
    if (part.placement.translation != glm::vec3(0)) {
      entry.set("position", half_turned(part.placement.translation));
    }
  }
}

void add_parts(Car& car, const LinkedFiles& files, const BuildContext& context, Scene& scene) {
  SceneMeshes meshes(scene);
  SceneMaterials materials(files, context.diagnostics, scene);
  for (auto& [name, shape] : car.generated) {
    meshes.provide(name, std::move(shape));
  }
  std::vector<std::string> names;
  for (const CarPart& part : car.parts) {
    if (!part.mesh.empty()) {
      names.push_back(part.mesh);
    }
  }
  const LostMeshes losses = meshes.load(names, files, Winding::by_normals, context.diagnostics);
  if (losses.count > 0 && losses.count == losses.wanted) {
    fail(losses.first().code, "none of the car's meshes can be read: {}", losses.first().text);
  }
  context.diagnostics.merge(losses.reasons);

  const Index root = scene.add(Node{.name = scene.name, .extras = scene.extras});
  for (const CarPart& part : car.parts) {
    Node node{.name = part.name,
              .parent = part.parent ? root + 1 + *part.parent : root,
              .transform = part.placement,
              .extras = part.extras};
    if (meshes.has(part.mesh)) {
      node.mesh = meshes.add(part.mesh, materials.add(part.style));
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

class CarDocument final : public Document {
 public:
  explicit CarDocument(const ReadContext& context)
      : name_(file_stem(context.source.name())), file_(read_config_file(context.source)) {}

  void link(const LinkContext& context) override {
    const SearchPath folders = search_path("", "");
    car_ = link_either_dialect(link_config(file_, context, folders), context);
    car_.skins.insert(car_.skins.begin(), {"default", car_.parts[car_.body].style.diffuse});
    credits_ = link_credits(context, "");
    files_.emplace(context.companions, folders, folders);
    for (const std::vector<CarPart>* list : {&car_.parts, &car_.lights}) {
      std::ranges::for_each(*list, [&](const CarPart& part) { link_files_of(part); });
    }
    UniqueNames unique;
    for (const CarSkin& skin : car_.skins) {
      skin_names_.push_back(unique.claim(skin.name));
      files_->link_texture(skin.texture);
    }
  }

  std::vector<Source> parts() const override { return files_->parts(); }
  std::vector<std::string> variants() const override { return skin_names_; }

  Asset build(const BuildContext& context) const override {
    Car car = car_;
    if (context.options.paint) {
      repaint(car, *context.options.paint);
    }
    if ((!car.lights.empty() || car.light_fault) && context.wants(Layer::lights, "brake and reverse lights")) {
      switch_lights_on(car);
    }
    Scene scene{.name = name_, .extras = credits_};
    if (const std::optional<Index> skin = context.selection.variant) {
      car.parts[car.body].style.diffuse = car.skins.at(*skin).texture;
    } else if (skin_names_.size() > 1) {
      scene.material_variants = skin_names_;
    }
    describe(car, context.outline.child("parts"));
    add_parts(car, *files_, context, scene);
    turn_around(scene);
    scene.extras.append_range(car.extras);
    return {.scene = std::move(scene)};
  }

 private:
  void link_files_of(const CarPart& part) {
    if (!part.mesh.empty() && !car_.generated.contains(part.mesh)) {
      files_->link_mesh(part.mesh);
    }
    for (const std::string& texture : {part.style.diffuse, part.style.specular, part.style.normal}) {
      files_->link_texture(texture);
    }
    for (const Glow& glow : part.style.glows) {
      files_->link_texture(glow.texture);
    }
  }

  std::string name_;
  ConfigFile file_;
  Car car_;
  std::vector<std::string> skin_names_;
  Object credits_;
  std::optional<LinkedFiles> files_;
};

}  // namespace

std::unique_ptr<Document> read_car(const ReadContext& context) { return read_as<CarDocument>(context); }

}  // namespace ripkit::vdrift
