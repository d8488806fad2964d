#include "ubisoft/scene/shading.hpp"

#include <ranges>

#include "base/color.hpp"
#include "base/text.hpp"
#include "codec/image_file.hpp"
#include "model/attributes.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ubisoft {
namespace {

/// The farthest levels of detail have this material, the only one whose vertex colours are not masks.
constexpr std::string_view vertex_color_material = "VC_GenericVertexColor";

/// Nothing unless the parameter has at least that many numbers.
template <int Length>
std::optional<glm::vec<Length, float>> vector_of(const GameMaterial& game, std::string_view key) {
  Reader numbers(bytes_of(game.find(key).numbers));
  return numbers.size() < Length * sizeof(float) ? std::nullopt : std::optional(numbers.vector<Length, float>());
}

/// 0 if there is none.
float number_of(const GameMaterial& game, std::string_view key) {
  const std::vector<float>& numbers = game.find(key).numbers;
  return numbers.empty() ? 0 : numbers.front();
}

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

void show_colors_without_alpha(Primitive& primitive) {
  show_stored_colors(primitive);
  for (glm::vec4& color : primitive.colors) {
    color.a = 1;
  }
}

/// Turns the entries of a model's material table into glTF materials, and adds their pictures to a scene.
class Shading {
 public:
  Shading(const MaterialFiles& files, Scene& scene, Diagnostics& diagnostics)
      : files_(files), scene_(scene), diagnostics_(diagnostics) {}

  Material convert(const MaterialEntry& entry) {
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

  /// One warning for all the files that were not found.
  void report_missing() const {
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

 private:
  enum class Use { color, normals };

  /// Null if the file is missing or damaged.
  template <typename Records>
  const Records* open(const Linked<Records>& linked, const std::string& path) {
    if (!linked.file()) {
      missing_.insert(path);
      return nullptr;
    }
    return linked.get(diagnostics_);
  }

  void apply(const GameMaterial& game, Material& material) {
    const auto [base, normals, emission] = files_.shown_textures(game);
    material.base_texture = texture(base, Use::color);
    if (material.base_texture) {
      material.base_texture->uv_scale = tiling_of(game);
    }
    material.base_color = {vector_of<3>(game, "DiffuseColor1").value_or(glm::vec3(1)), 1};
    material.normal_texture = texture(normals, Use::normals);
    material.roughness = roughness_of_exponent(number_of(game, "SpecularPower"));
    material.emissive_texture = texture(emission, Use::color);
    material.emissive = glm::vec3(material.emissive_texture ? 1 : 0);
    material.alpha_mode = number_of(game, "AlphaBlendEnabled") != 0  ? AlphaMode::blend
                          : number_of(game, "AlphaTestEnabled") != 0 ? AlphaMode::mask
                                                                     : AlphaMode::opaque;
    material.double_sided = number_of(game, "TwoSided") != 0;
  }

  void keep_the_rest(const GameMaterial& game, Material& material) {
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

  void add_source_image(const LinkedXbt* xbt) {
    if (xbt != nullptr && source_images_.insert(xbt).second) {
      diagnostics_.merge(xbt->messages);
      scene_.source_images.push_back(xbt->first_picture());
    }
  }

  std::optional<Texture> texture(const LinkedXbt* xbt, Use use) {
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

  const MaterialFiles& files_;
  Scene& scene_;
  Diagnostics& diagnostics_;
  std::map<std::pair<const LinkedXbt*, Use>, Index> images_;
  std::set<const LinkedXbt*> source_images_;
  std::set<const GameMaterial*> described_;
  std::set<std::string> missing_;
};

}  // namespace

void add_materials(const std::vector<MaterialEntry>& entries, const MaterialFiles& files, std::vector<Piece>& pieces,
                   Scene& scene, Diagnostics& diagnostics) {
  Shading shading(files, scene, diagnostics);
  std::vector<std::optional<Index>> converted(entries.size());
  for (Piece& piece : pieces) {
    std::optional<Index>& material = piece.primitive.material;
    if (!material) {
      continue;
    }
    const MaterialEntry& entry = entries[*material];
    if (!converted[*material]) {
      converted[*material] = scene.add(shading.convert(entry));
    }
    material = converted[*material];
    if (entry.name == vertex_color_material) {
      show_colors_without_alpha(piece.primitive);
    }
  }
  shading.report_missing();
}

}  // namespace ripkit::ubisoft
