// The dialect of VDrift until 2010 and of Stunt Rally. It has [ wheel-FL ], and its files have fixed names.
#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/geometry.hpp"
#include "vdrift/scene/car.hpp"

namespace ripkit::vdrift {
namespace {

bool exists(const LinkContext& context, const std::string& name) {
  return context.companions.find(name, {""}).has_value();
}

/// Stunt Rally puts the car's name in front. Empty if there is none.
std::string find_texture(const LinkContext& context, const std::vector<std::string>& bases) {
  for (const std::string& base : bases) {
    for (const std::string& prefix : {std::string(), context.companions.folder_name("") + "_"}) {
      if (std::string name = fmt::format("textures/{}{}.png", prefix, base); exists(context, name)) {
        return name;
      }
    }
  }
  return {};
}

/// `own` names the specular map, and `bases` are the names that the diffuse texture may have.
DrawStyle style_of(const LinkContext& context, const std::string& own, const std::vector<std::string>& bases) {
  const std::string diffuse = find_texture(context, bases);
  return {.diffuse = diffuse.empty() ? fmt::format("textures/{}.png", bases.front()) : diffuse,
          .specular = find_texture(context, {own + "-misc1"})};
}

glm::vec3 wheel_centre(const Config& file, std::string_view id) {
  const Config* wheel = file.section(fmt::format("wheel-{}", id));
  if (wheel == nullptr || !wheel->has("position")) {
    fail(Code::malformed, "expected a section [wheel-{}] with a position", id);
  }
  const glm::vec3 stored = wheel->vector("position");
  // Version 1 is forward, left, up.
  return from_z_up(file.number("version", 1) < 2 ? glm::vec3(-stored.y, stored.x, stored.z) : stored);
}

void add_wheel(Car& car, const Config& file, std::string_view id, const LinkContext& context) {
  const std::string axle = id.starts_with('f') ? "front" : "rear";
  const Trs centre{wheel_centre(file, id)};
  const Index pivot = car.add({.name = fmt::format("wheel.{}", id), .placement = centre});
  const glm::quat half_turn(0, 0, 1, 0);
  car.add({fmt::format("wheel.{}.disc", id), pivot, id.ends_with('r') ? Trs{.rotation = half_turn} : Trs{},
           "wheel_" + axle + ".joe", style_of(context, "wheel_" + axle, {"wheel_" + axle, "wheel"})});
  // A caliper does not spin, so it hangs on the body.
  if (const std::string caliper = "floating_" + axle + ".joe"; exists(context, caliper)) {
    car.add({fmt::format("floating.{}", id), car.body, centre, caliper, car.parts[car.body].style});
  }
}

void add_skins(Car& car, const LinkContext& context) {
  for (const std::string& file : context.companions.list("textures")) {
    const std::string_view stem = file_stem(file);
    if (matches_wildcard("body??.png", file) && parse_integer(stem.substr(4)).value_or(0) > 0) {
      car.skins.push_back({std::string(stem), "textures/" + file});
    }
  }
}

}  // namespace

Car link_old_car(const Config& file, const LinkContext& context) {
  if (file.number("version", 1) > 2) {
    fail(Code::unsupported, "expected version 1 or 2 of the old dialect, found {}", file.text("version"));
  }
  if (!exists(context, "body.joe")) {
    fail(Code::missing_companion,
         "body.joe not found; looked in {}. Stunt Rally cars from 2011 on have Ogre meshes (.mesh) instead, which "
         "ripkit does not read",
         context.companions.describe({""}));
  }
  Car car{.why_no_paint = "a car of the old dialect has no paint mask; its colour is part of its texture"};
  car.body =
      car.add({.name = "body", .mesh = "body.joe", .style = style_of(context, "body", {"body00", "body00_red"})});
  for (const std::string name : {"interior", "glass"}) {
    if (exists(context, name + ".joe")) {
      const Index part = car.add({name, car.body, {}, name + ".joe", style_of(context, name, {name})});
      car.parts[part].style.alpha = name == "glass" ? DrawStyle::Alpha::blend : DrawStyle::Alpha::nothing;
    }
  }
  for (const std::string_view id : wheel_ids) {
    add_wheel(car, file, id, context);
  }
  if (const std::string brake = find_texture(context, {"brake"}); !brake.empty()) {
    car.lights.push_back({.name = "light-brake", .mesh = "body.joe", .style = {.glows = {{brake}}}});
  }
  add_skins(car, context);
  return car;
}

}  // namespace ripkit::vdrift
