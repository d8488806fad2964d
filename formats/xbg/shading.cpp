#include "xbg/shading.hpp"

#include <ranges>

#include "base/color.hpp"
#include "base/companion.hpp"
#include "base/text.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"
#include "xbg/game_tree.hpp"

namespace ripkit::xbg {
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

Image normal_map_of(const Xbt& xbt) {
  const auto* blocks = std::get_if<BlockFormat>(&xbt.dds.format);
  if (blocks == nullptr || (*blocks != BlockFormat::bc3 && *blocks != BlockFormat::bc5)) {
    return xbt.image;
  }
  // DXT5 has x in alpha, which it stores more finely. Where alpha is unused, as in BC5, x is in red.
  return derive(xbt.image, "normals", [](Pixels pixels) {
    const auto x_channel = is_opaque(pixels.colors()) ? &Rgba::r : &Rgba::a;
    return rebuild_normals(std::move(pixels), x_channel);
  });
}

}  // namespace

Material Shading::convert(const MaterialEntry& entry) {
  Material material{.name = entry.name, .extras = {{"path", printable(entry.path)}}};
  if (const auto game = entry.embedded ? entry.embedded : open_material(entry.path)) {
    apply(*game, material);
    // Once is enough, and a table that names one file a thousand times stays cheap.
    if (described_.insert(game.get()).second) {
      keep_the_rest(*game, material);
    }
  } else if (entry.name != vertex_color_material) {
    // White would hide the shape in most viewers.
    material.base_color = {0.5F, 0.5F, 0.5F, 1};
  }
  return material;
}

void Shading::apply(const GameMaterial& game, Material& material) {
  material.base_texture = texture(game, "DiffuseTexture1", Use::color);
  if (material.base_texture) {
    material.base_texture->uv_scale = tiling_of(game);
  }
  material.base_color = {vector_of<3>(game, "DiffuseColor1").value_or(glm::vec3(1)), 1};
  material.normal_texture = texture(game, "NormalTexture1", Use::normals);
  material.roughness = roughness_of_exponent(number_of(game, "SpecularPower").value_or(0));
  for (const std::string_view key : {"IlluminationTexture", "EmissiveTexture"}) {
    if (!material.emissive_texture) {
      material.emissive_texture = texture(game, key, Use::color);
    }
  }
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
      open_texture(parameter.text);
    }
  }
}

std::shared_ptr<const GameMaterial> Shading::open_material(const std::string& path) {
  const std::optional<Source> source = find_in_tree(context_.companions, path);
  if (!source) {
    missing_.insert(path);
    return nullptr;
  }
  const auto [known, is_new] = materials_.try_emplace(source->path());
  if (is_new) {
    std::shared_ptr<const GameMaterial>& material = known->second;
    try_companion(source->name(), context_.diagnostics, [&] {
      material = std::make_shared<const GameMaterial>(read_material(source->read().bytes()));
      files_.push_back(*source);
      warn_unconfirmed(context_.diagnostics, "the layout of material files");
    });
  }
  return known->second;
}

const Xbt* Shading::open_texture(const std::string& path) {
  const std::optional<Source> source = find_in_tree(context_.companions, path);
  if (!source) {
    missing_.insert(path);
    return nullptr;
  }
  const auto [known, is_new] = textures_.try_emplace(source->path());
  std::optional<Xbt>& texture = known->second;
  if (is_new) {
    try_companion(source->name(), context_.diagnostics, [&] {
      Xbt opened = open_xbt(*source, context_);
      scene_.source_images.push_back(opened.image);
      if (!opened.dds.decodable()) {
        fail(Code::unsupported, "pixel format {} is not decoded (--to png gives the DDS)", opened.dds.format_name);
      }
      texture = std::move(opened);
    });
  }
  return texture ? &*texture : nullptr;
}

std::optional<Texture> Shading::texture(const GameMaterial& game, std::string_view key, Use use) {
  const Parameter* parameter = game.find(key);
  const Xbt* xbt = parameter == nullptr || parameter->text.empty() ? nullptr : open_texture(parameter->text);
  if (xbt == nullptr) {
    return std::nullopt;
  }
  const auto [known, is_new] = images_.try_emplace({xbt, use});
  if (is_new) {
    known->second = scene_.add(use == Use::normals ? normal_map_of(*xbt) : xbt->image);
    files_.push_back(xbt->source);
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
  context_.diagnostics.warn(Code::missing_companion, fmt::format("materials or textures not found: {}; {}", join(paths),
                                                                 describe_tree(context_.companions)));
}

std::vector<Source> files_of(const std::vector<MaterialEntry>& materials, const Context& context) {
  Scene discarded;
  Shading shading(context, discarded);
  for (const MaterialEntry& entry : materials) {
    shading.convert(entry);
  }
  return shading.files();
}

}  // namespace ripkit::xbg
