#include "juiced/scene/model_files.hpp"

#include "base/text.hpp"
#include "juiced/scene/car.hpp"
#include "juiced/scene/game_folders.hpp"
#include "juiced/scene/primitives.hpp"

namespace ripkit::juiced {
namespace {

GameMaterial game_material(const std::string& name, const Pmd& pmd, Diagnostics& diagnostics) {
  const MaterialClass& kind = find_class(pmd.class_name());
  if (kind.name.empty()) {
    diagnostics.warn(Code::unsupported,
                     fmt::format("the material class '{}' is unknown, and is taken as opaque", pmd.class_name()));
  }
  // A slip in a value that the class does not use must not fail the model.
  const bool painted = kind.is(MaterialClass::paint);
  const bool is_glass = kind.is(MaterialClass::glass);
  const bool has_color = painted || is_glass || kind.parameters.color;
  const bool has_shininess = !painted && !is_glass && !kind.is(MaterialClass::chrome);
  return {.name = name,
          .kind = kind,
          .color = has_color ? pmd.color(painted ? "Car Colour" : "Colour").value_or(Rgb{}) : Rgb{},
          .shininess = has_shininess ? pmd.number("Shininess") : std::nullopt,
          .opacity = is_glass ? pmd.number("Base Opacity").value_or(0) : 0,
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

std::pair<std::string, bool> MaterialName::key() const { return {lower_case(name), shared}; }

ModelFiles::ModelFiles(const Companions& companions, const Source& source, Input input)
    : companions_(companions), car_(input == Input::tree ? car_of(source.name()) : "") {
  const std::string home = lower_case(game_folder_name(companions, ""));
  const bool in_shared_folder = home == "carmesh" || home == "carmodels";
  const bool in_car = !in_shared_folder && (equal_ignoring_case(game_folder_name(companions, "../.."), "cars") ||
                                            !car_of(source.name()).empty());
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

const Linked<ModelMesh>& ModelFiles::link_mesh(const std::string& name, bool shared) {
  const std::pair key(lower_case(name), shared);
  if (!meshes_.contains(key)) {
    const auto read = [](const Source& file, Diagnostics& diagnostics) { return load_mesh(file, diagnostics); };
    meshes_.try_emplace(key, link_game_file(companions_, name + ".d8m", folders(shared).meshes), read, Level::error);
    add_if_found(meshes_.at(key).file(), mesh_files_);
  }
  return meshes_.at(key);
}

void ModelFiles::link_material(const MaterialName& material) {
  if (materials_.contains(material.key())) {
    return;
  }
  const Link link = link_game_file(companions_, material.name + ".pmd", folders(material.shared).materials);
  MaterialFiles files{Linked<Pmd>(link, [](const Source& file, Diagnostics&) { return Pmd(file.read().bytes()); })};
  const Pmd* pmd = files.pmd.peek();
  if (const std::optional<std::string> texture = pmd != nullptr ? pmd->base_texture() : std::nullopt) {
    files.texture.emplace(
        link_game_file(companions_, *texture, folders(material.shared || is_shared(*link.file())).textures),
        [](const Source& file, Diagnostics&) { return open_ddt(file); });
    add_if_found(files.texture->file(), texture_files_);
  }
  materials_.emplace(material.key(), std::move(files));
}

GameMaterial ModelFiles::material(const MaterialName& material, Diagnostics& diagnostics) const {
  const MaterialFiles& files = materials_.at(material.key());
  const Pmd* pmd = files.pmd.get(diagnostics);
  if (pmd == nullptr) {
    return {material.name};
  }
  const std::string_view file = files.pmd.file()->name();
  Diagnostics own;
  GameMaterial result = within(file, [&] { return game_material(material.name, *pmd, own); });
  diagnostics.merge(own, file);
  if (const GameTexture* texture = files.texture ? files.texture->get(diagnostics) : nullptr) {
    result.base_texture = *texture;
  }
  return result;
}

std::optional<CarDefinition> ModelFiles::definition(Diagnostics& diagnostics) const {
  const std::optional<Source> file = link_game_file(companions_, "cardefs.txt", scripts_).file_or_warn(diagnostics);
  if (!file) {
    return std::nullopt;
  }
  return read_companion(*file, diagnostics, [&](Diagnostics&) {
    auto found = read_cardefs(file->read().bytes()).extract(car_);
    if (found.empty()) {
      fail(Code::malformed, "has no [BeginCar] {}", car_);
    }
    return std::move(found.mapped());
  });
}

}  // namespace ripkit::juiced
