#include "juiced/model_files.hpp"

#include "base/companion.hpp"
#include "base/text.hpp"
#include "juiced/car.hpp"
#include "juiced/pmd.hpp"

namespace ripkit::juiced {
namespace {

Surface surface_of(const std::string& name, const Pmd& pmd, Diagnostics& diagnostics) {
  const MaterialClass* kind = find_class(pmd.class_name());
  if (kind == nullptr) {
    diagnostics.warn(Code::unsupported,
                     fmt::format("the material class '{}' is unknown, and is taken as opaque", pmd.class_name()));
  }
  // A slip in a value that the class does not use must not fail the model.
  const MaterialClass traits = kind != nullptr ? *kind : MaterialClass{};
  const bool painted = traits.is(MaterialClass::paint);
  const bool is_glass = traits.is(MaterialClass::glass);
  const bool has_color = painted || is_glass || traits.parameters.color;
  const bool has_shininess = !painted && !is_glass && !traits.is(MaterialClass::chrome);
  const Rgb color = has_color ? pmd.color(painted ? "Car Colour" : "Colour").value_or(Rgb{}) : Rgb{};
  const std::optional<float> shininess = has_shininess ? pmd.number("Shininess") : std::nullopt;
  const float opacity = is_glass ? pmd.number("Base Opacity").value_or(0) : 0;
  return {.name = name,
          .kind = kind,
          .color = color,
          .shininess = shininess,
          .opacity = opacity,
          .double_sided = pmd.flag("Double-sided"),
          .single_sided = pmd.flag("Single-sided"),
          .additive = pmd.flag("Additive")};
}

}  // namespace

bool is_shared(const Source& file) {
  const std::string path = "/" + file.path();
  return std::ranges::any_of(std::array{"", ".dat", "_dat"}, [&](const char* suffix) {
    return matches_wildcard(fmt::format("*/carmesh{}/{}", suffix, file.name()), path) ||
           matches_wildcard(fmt::format("*/carmesh{}/mats/{}", suffix, file.name()), path);
  });
}

ModelFiles::ModelFiles(const Context& context, Input input) : context_(context) {
  const std::string home = lower_case(context.companions.folder_name(""));
  const bool in_shared_folder = home == "carmesh" || home == "carmodels";
  const bool in_car = !in_shared_folder && (equal_ignoring_case(context.companions.folder_name("../.."), "cars") ||
                                            !car_of(context.source.name()).empty());
  const std::string root = in_car ? "../../../" : "../";
  const std::string meshes = input == Input::mesh ? "" : "../mesh/";
  // Each list has the game's own folders first, and then those where a loose rip may have its files.
  shared_ = {{root + "carmesh"},
             {root + "carmesh/mats", root + "carmesh"},
             {root + "cartextures", root + "carmesh", root + "carmesh/mats"}};
  own_ = {{"../mesh", root + "carmesh", root + "mesh", ""},
          {meshes + "mats", root + "carmesh/mats", root + "mesh/mats", meshes, "mats", ""},
          {"../textures", root + "cartextures", root + "textures", meshes, meshes + "mats", "mats", ""}};
  if (in_shared_folder) {
    own_ = shared_;
  } else {
    shared_.meshes.emplace_back("");
  }
  scripts_ = {root + "scripts", ""};
}

Surface ModelFiles::surface(const std::string& material, bool shared) const {
  const std::optional<Source> file = context_.find_or_warn(material + ".pmd", (shared ? shared_ : own_).materials);
  if (!file) {
    return {material};
  }
  const std::optional<Pmd> pmd =
      read_companion(*file, context_.diagnostics, [&](Diagnostics&) { return Pmd(file->read().bytes()); });
  if (!pmd) {
    return {material};
  }
  Diagnostics own;
  Surface surface = within(file->name(), [&] { return surface_of(material, *pmd, own); });
  context_.diagnostics.merge(own, file->name());
  const std::optional<std::string> texture_name = pmd->base_texture();
  const SearchPath& folders = (shared || is_shared(*file) ? shared_ : own_).textures;
  if (const std::optional<Source> texture =
          texture_name ? context_.find_or_warn(*texture_name, folders) : std::nullopt) {
    surface.base_texture =
        read_companion(*texture, context_.diagnostics, [&](Diagnostics&) { return open_ddt(*texture); });
  }
  return surface;
}

std::optional<Source> ModelFiles::texture_file(const std::string& material, bool shared) const {
  const std::optional<Source> file = context_.companions.find(material + ".pmd", (shared ? shared_ : own_).materials);
  const std::optional<std::string> name = file ? Pmd(file->read().bytes()).base_texture() : std::nullopt;
  return name ? context_.companions.find(*name, (shared || is_shared(*file) ? shared_ : own_).textures) : std::nullopt;
}

std::optional<CarDefinition> ModelFiles::definition(const std::string& car) const {
  const std::optional<Source> file = context_.find_or_warn("cardefs.txt", scripts_);
  if (!file) {
    return std::nullopt;
  }
  return read_companion(*file, context_.diagnostics, [&](Diagnostics&) {
    auto found = read_cardefs(file->read().bytes()).extract(car);
    if (found.empty()) {
      fail(Code::malformed, "has no [BeginCar] {}", car);
    }
    return std::move(found.mapped());
  });
}

}  // namespace ripkit::juiced
