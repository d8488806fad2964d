// The dialect since 2010, which has [wheel.fl] and names every mesh and texture.
#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "model/half_turn.hpp"
#include "model/unconfirmed.hpp"
#include "vdrift/scene/car.hpp"
#include "vdrift/scene/wheel_shapes.hpp"

namespace ripkit::vdrift {
namespace {

/// No .car stores the paint. This is what a player starts with.
constexpr Rgb default_paint{0, 128, 128};

bool is_drawn(const Config& section) { return section.has("mesh") && section.has("texture"); }

bool is_emissive(const Config& section) { return equal_ignoring_case(section.text("draw"), "emissive"); }

class CurrentCarLinker {
 public:
  explicit CurrentCarLinker(const LinkContext& context) : context_(context), diagnostics_(context.diagnostics) {}

  Car read(const Config& file) {
    const Config* body = file.section("body");
    if (body == nullptr || !is_drawn(*body)) {
      fail(Code::malformed, "expected a section [body] with a mesh and a texture; the file is cut off or damaged");
    }
    add_body(*body);
    for (const auto& [key, section] : file.sections) {
      if (key == "wheel") {
        add_wheels(section);
        continue;
      }
      if (is_drawn(section) ? is_emissive(section) && &section != body
                            : key.starts_with("light-") && section.has("radius")) {
        add_light(section);
      } else if (is_drawn(section) && &section != body) {
        add_part(section);
      }
      note_nested_parts(section);
    }
    add_skins();
    add_cameras(file.section("camera"));
    return std::move(car_);
  }

 private:
  CarPart part_of(const Config& section, std::string name, const Trs& placement, bool takes_paint = false) const {
    CarPart part{.name = std::move(name), .placement = placement};
    part.mesh = section.has("mesh") ? section.folder + std::string(section.text("mesh")) : "";
    DrawStyle& style = part.style;
    style.set_textures(section.names("texture"));
    const glm::u8vec4 color = glm::round(255.F * glm::clamp(section.color("color"), 0.F, 1.F));
    style.color = {color.r, color.g, color.b};
    if (const std::string draw = lower_case(section.text("draw")); draw == "emissive") {
      style = {.color = {0, 0, 0}, .glows = {{style.diffuse, style.color}}};
    } else if (draw == "transparent") {
      style.alpha = DrawStyle::Alpha::blend;
      style.opacity = color.a;
    } else {
      if (!draw.empty() && draw != "opaque") {
        diagnostics_.warn(Code::repaired, fmt::format("[{}] draw: expected transparent or emissive, found '{}'; it is "
                                                      "drawn opaque",
                                                      section.name, draw));
      }
      style.alpha = DrawStyle::Alpha::paint_mask;
      style.color = takes_paint && !section.has("color") ? default_paint : style.color;
      part.takes_paint = takes_paint;
    }
    return part;
  }

  /// The game ignores the body's position and rotation, and the parts on the body do not inherit its scale.
  void add_body(const Config& section) {
    CarPart body = part_of(section, "body", {.scale = scale_of(section)}, true);
    if (body.placement.scale != glm::vec3(1)) {
      body.parent = car_.add({"body"});
      body.name = "body.mesh";
    }
    car_.body = car_.add(std::move(body));
  }

  void add_part(const Config& section) {
    const bool fixed_to_body =
        !section.has("position") && !section.has("rotation") && section.section("link") == nullptr;
    CarPart part = part_of(section, section.name, placement_of(section), fixed_to_body);
    part.parent = 0;
    car_.add(std::move(part));
  }

  void add_light(const Config& section) try {
    CarPart light{.name = section.name, .placement = placement_of(section)};
    if (is_drawn(section)) {
      light = part_of(section, section.name, light.placement);
    } else {
      light.extras.emplace_back("color", glm::vec3(section.color("color")));
      light.extras.emplace_back("radius", section.number("radius"));
    }
    car_.lights.push_back(std::move(light));
  } catch (const Error& error) {
    car_.light_fault = car_.light_fault.value_or(error);
  }

  void note_nested_parts(const Config& section) const {
    for (const auto& [key, child] : section.sections) {
      if (is_drawn(child)) {
        diagnostics_.note(Code::left_out, fmt::format("left out: [{}.{}], because the game draws no nested part",
                                                      section.name, child.name));
      }
    }
  }

  void add_wheels(const Config& wheels) {
    for (const std::string_view id : wheel_ids) {
      if (wheels.section(id) == nullptr) {
        diagnostics_.warn(Code::malformed, fmt::format("has no section [wheel.{}]; is the file cut off?", id));
      }
    }
    for (const auto& [id, wheel] : wheels.sections) {
      within(fmt::format("[wheel.{}]", id), [&] { add_wheel("wheel." + id, wheel); });
    }
  }

  void add_wheel(const std::string& name, const Config& wheel) {
    const Config* tire = wheel.section("tire");
    if (wheel.has("size") || wheel.section("rim") != nullptr) {
      fail(Code::unsupported, "this is the transitional dialect of 2012, whose wheels ripkit cannot place");
    }
    if (!is_drawn(wheel) || !wheel.has("position") || tire == nullptr) {
      fail(Code::malformed, "expected a mesh, a texture, a position and a section [{}.tire]", name);
    }
    CarPart disc = part_of(wheel, name + ".disc", {.scale = scale_of(wheel)});
    const Index pivot = car_.add({.name = name, .placement = {position_of(wheel)}});
    disc.parent = pivot;
    if (wheel.flag("genrim", true)) {
      const TireSize size = size_of(*tire);
      CarPart rim = disc;
      rim.name = name + ".rim";
      rim.mesh = generate(fmt::format("rim {}", tire->text("size")), rim_shape(size));
      car_.add(std::move(rim));
      // The mesh is a unit wheel, to be fitted into the rim.
      disc.placement.scale *= glm::vec3(size.width, 2 * size.rim_radius, 2 * size.rim_radius);
      disc.placement.translation.x = -0.375F * disc.placement.scale.x;
    } else {
      warn_unconfirmed(diagnostics_, "a wheel with `genrim` off");
    }
    car_.add(std::move(disc));
    add_fitting(*tire, name + ".tire", pivot,
                [&] { return generate(fmt::format("tire {}", tire->text("size")), tire_shape(size_of(*tire))); });
    if (const Config* brake = wheel.section("brake")) {
      add_fitting(*brake, name + ".brake", pivot, [&] {
        return generate(fmt::format("brake {}", brake->text("radius")), brake_shape(brake->number("radius")));
      });
    }
  }

  void add_fitting(const Config& section, std::string name, Index pivot,
                   const std::function<std::string()>& generated) {
    if (section.has("texture")) {
      CarPart part = part_of(section, std::move(name), placement_of(section));
      part.parent = pivot;
      part.style.stand_in = Rgb{48, 48, 48};  // cars are often passed around without carparts/
      if (part.mesh.empty()) {
        part.mesh = generated();
      } else {
        warn_unconfirmed(diagnostics_, "a tire or brake with a mesh of its own");
      }
      car_.add(std::move(part));
    }
  }

  static TireSize size_of(const Config& tire) {
    if (!tire.has("size")) {
      fail(Code::malformed, "expected the tire's size");
    }
    const glm::vec3 size = tire.vector("size");
    if (size.x <= 0 || size.y > 200 || size.z <= 0) {
      tire.reject("size", "millimetres, percent, inches");
    }
    return tire_size(size.x, size.y, size.z);
  }

  /// Gives the name by which parts can use `shape`.
  std::string generate(std::string_view description, Primitive shape) {
    std::vector<std::string> words;
    for (const std::string_view word : split(description, " \t,")) {
      if (!word.empty()) {
        words.emplace_back(word);
      }
    }
    std::string name = join(words, " ");
    car_.generated[name] = std::move(shape);
    return name;
  }

  void add_skins() {
    for (const std::string& file : context_.companions.list("skins")) {
      if (matches_wildcard("*.png", file) || matches_wildcard("*.dds", file)) {
        car_.skins.push_back({std::string(file_stem(file)), "skins/" + file});
      }
    }
  }

  /// They go in the extras, because some viewers would open the model from a camera node.
  void add_cameras(const Config* cameras) {
    if (cameras == nullptr) {
      return;
    }
    Array views;
    for (const auto& [key, camera] : cameras->sections) {
      // No geometry depends on a camera, so a mistake in one costs only that camera.
      try_piece(fmt::format("[camera.{}]", camera.name), diagnostics_, [&] {
        const glm::vec3 position = half_turned(position_of(camera));
        views.emplace_back(
            Object{{"name", camera.text("name")}, {"type", camera.text("type")}, {"position", position}});
      });
    }
    car_.extras.emplace_back("cameras", std::move(views));
  }

  const LinkContext& context_;
  Diagnostics& diagnostics_;
  Car car_;
};

}  // namespace

Car link_current_car(const Config& file, const LinkContext& context) { return CurrentCarLinker(context).read(file); }

}  // namespace ripkit::vdrift
