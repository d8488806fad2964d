#include "ubisoft/scene/shading.hpp"

#include <ranges>

#include "base/color.hpp"
#include "base/text.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ubisoft {
namespace {

/// Nothing unless the parameter has at least that many numbers.
template <int Length>
std::optional<glm::vec<Length, float>> vector_of(const GameMaterial& game, std::string_view key) {
  const Parameter* parameter = game.find(key);
  if (parameter == nullptr || parameter->numbers.size() < Length) {
    return std::nullopt;
  }
  return Reader(bytes_of(parameter->numbers)).vector<Length, float>();
}

std::optional<float> number_of(const GameMaterial& game, std::string_view key) {
  const Parameter* parameter = game.find(key);
  return parameter == nullptr || parameter->numbers.empty() ? std::nullopt : std::optional(parameter->numbers.front());
}

bool is_set(const GameMaterial& game, std::string_view key) { return number_of(game, key).value_or(0) != 0; }

glm::vec2 tiling_of(const GameMaterial& game) {
  for (const std::string_view key : {"DiffuseTiling1", "DiffuseUVTiling1"}) {
    if (const auto tiling = vector_of<2>(game, key); tiling && *tiling != glm::vec2(0)) {
      return *tiling;
    }
  }
  return glm::vec2(1);
}

/// The games store only x and y of a normal, with y in green.
Pixels rebuild_normals(Pixels pixels, std::uint8_t Rgba::* x_channel) {
  for (Rgba& color : pixels.colors()) {
    const glm::vec2 slope = glm::vec2(color.*x_channel, color.g) / 127.5F - 1.F;
    const float z = std::sqrt(std::max(0.F, 1 - glm::dot(slope, slope)));
    color = {color.*x_channel, color.g, static_cast<std::uint8_t>(z * 127.5F + 128), 255};
  }
  return pixels;
}

Image normal_map_of(const LinkedXbt& xbt) {
  const auto* blocks = std::get_if<BlockFormat>(&xbt.largest.dds.format);
  if (blocks == nullptr || (*blocks != BlockFormat::bc3 && *blocks != BlockFormat::bc5)) {
    return xbt.first_picture();
  }
  // DXT5 has x in alpha, which it stores more finely. Where alpha is unused, as in BC5, x is in red.
  return derive(xbt.first_picture(), "normals", [](Pixels pixels) {
    const auto x_channel = is_opaque(pixels.colors()) ? &Rgba::r : &Rgba::a;
    return rebuild_normals(std::move(pixels), x_channel);
  });
}

}  // namespace

template <typename Records>
const Records* Shading::open(const Linked<Records>& linked, const std::string& path) {
  if (!linked.file()) {
    missing_.insert(path);
    return nullptr;
  }
  return opened_.insert(linked.file()->path()).second ? linked.get(diagnostics_) : linked.peek();
}

Material Shading::convert(const MaterialEntry& entry) {
  Material material{.name = entry.name, .extras = {{"path", printable(entry.path)}}};
  const GameMaterial* game = entry.embedded ? entry.embedded.get() : open(files_.material(entry.path), entry.path);
  if (game != nullptr) {
    apply(*game, material);
    // Only the first user of a file gets its parameters, so that a table that repeats one file stays cheap.
    if (described_.insert(game).second) {
      if (!entry.embedded) {
        warn_unconfirmed(diagnostics_, "the layout of material files");
      }
      keep_the_rest(*game, material);
    }
  } else if (entry.name != vertex_color_material) {
    // White would hide the shape in most viewers.
    material.base_color = {0.5F, 0.5F, 0.5F, 1};
  }
  return material;
}

void Shading::apply(const GameMaterial& game, Material& material) {
  const MaterialFiles::ShownTextures shown = files_.shown_textures(game);
  material.base_texture = texture(shown.base, Use::color);
  if (material.base_texture) {
    material.base_texture->uv_scale = tiling_of(game);
  }
  material.base_color = {vector_of<3>(game, "DiffuseColor1").value_or(glm::vec3(1)), 1};
  material.normal_texture = texture(shown.normals, Use::normals);
  material.roughness = roughness_of_exponent(number_of(game, "SpecularPower").value_or(0));
  material.emissive_texture = texture(shown.emission, Use::color);
  material.emissive = glm::vec3(material.emissive_texture ? 1 : 0);
  material.alpha_mode = is_set(game, "AlphaBlendEnabled")  ? AlphaMode::blend
                        : is_set(game, "AlphaTestEnabled") ? AlphaMode::mask
                                                           : AlphaMode::opaque;
  material.double_sided = is_set(game, "TwoSided");
}

void Shading::keep_the_rest(const GameMaterial& game, Material& material) {
  if (!game.shader.empty()) {
    material.extras.emplace_back("shader", printable(game.shader));
  }
  material.extras.emplace_back("parameters", parameters_of(game));
  // Masks and second layers have no place in glTF, but they are among the model's source textures.
  for (const Parameter& parameter : game.parameters) {
    if (!parameter.text.empty()) {
      add_source_image(open(files_.texture(parameter.text), parameter.text));
    }
  }
}

void Shading::add_source_image(const LinkedXbt* xbt) {
  if (xbt == nullptr || !source_images_.insert(xbt).second) {
    return;
  }
  const std::string name(xbt->source.name());
  const Dds& dds = xbt->largest.dds;
  diagnostics_.merge(xbt->messages);
  warn_if_several(dds, name, diagnostics_);
  scene_.source_images.push_back(xbt->first_picture());
  if (!dds.decodable()) {
    diagnostics_.warn(
        Code::bad_companion,
        fmt::format("{} is left out: pixel format {} is not decoded (--to png gives the DDS)", name, dds.format_name),
        name);
  }
}

std::optional<Texture> Shading::texture(const LinkedXbt* xbt, Use use) {
  if (xbt == nullptr) {
    return std::nullopt;
  }
  add_source_image(xbt);
  const auto [known, is_new] = images_.try_emplace({xbt, use});
  if (is_new) {
    known->second = scene_.add(use == Use::normals ? normal_map_of(*xbt) : xbt->first_picture());
  }
  return Texture{.image = known->second};
}

void Shading::report_missing() const {
  constexpr std::size_t most_listed = 8;
  if (missing_.empty()) {
    return;
  }
  auto paths = std::ranges::to<std::vector>(missing_);
  if (paths.size() > most_listed) {
    paths.resize(most_listed);
    paths.back() = fmt::format("and {} more", missing_.size() - most_listed + 1);
  }
  diagnostics_.warn(Code::missing_companion,
                    fmt::format("materials or textures not found: {}; looked in {} (--search DIR adds a game's root)",
                                join(paths), files_.places()),
                    missing_.size() == 1 ? paths.front() : "");
}

}  // namespace ripkit::ubisoft
