#include "ea/scene/shape_materials.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "ea/files/compression.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

constexpr float additive_alpha = 0.25F;
/// Decoded pictures are kept for the export up to this many pixels. Any others are decoded again.
constexpr std::uint64_t kept_pixels = 8U << 20U;

AlphaMode alpha_mode_of_colors(std::span<const Rgba> colors) {
  if (is_opaque(colors)) {
    return AlphaMode::opaque;
  }
  const bool is_cut_out = std::ranges::all_of(colors, [](Rgba color) { return color.a == 0 || color.a == 255; });
  return is_cut_out ? AlphaMode::mask : AlphaMode::blend;
}

Source unpacked_if_compressed(const Source& source, Diagnostics& diagnostics) {
  return is_compressed(source.head(2).bytes()) ? Source(source.path(), unpack_input({source, diagnostics, {}}))
                                               : source;
}

}  // namespace

AlphaMode alpha_mode_of(const Pixels& pixels) {
  if (pixels.layout() != Pixels::Layout::indexed) {
    return pixels.layout() == Pixels::Layout::grey ? AlphaMode::opaque : alpha_mode_of_colors(pixels.colors());
  }
  std::array<bool, 256> is_used{};
  for (const std::uint8_t index : pixels.bytes()) {
    is_used[index] = true;
  }
  std::vector<Rgba> used;
  for (std::size_t i = 0; i < is_used.size(); ++i) {
    if (is_used[i]) {
      used.push_back(i < pixels.palette.size() ? pixels.palette[i] : Rgba{});
    }
  }
  return alpha_mode_of_colors(used);
}

TextureArchive::TextureArchive(const Source& source, Diagnostics& diagnostics, std::string prefix)
    : name_(source.name()),
      prefix_(std::move(prefix)),
      shapes_(read_shape_archive(unpacked_if_compressed(source, diagnostics))) {
  if (shapes_.magic != "SHPI" && shapes_.magic != "SHPS") {
    warn_unconfirmed(diagnostics, shapes_.magic + " archives");
  }
  for (std::size_t i = 0; i < shapes_.entries.size(); ++i) {
    positions_.try_emplace(shapes_.entries[i].name, i);
  }
}

Linked<TextureArchive> TextureArchive::linked(const Link& link) {
  return {link, [](const Source& source, Diagnostics& diagnostics) { return TextureArchive(source, diagnostics); }};
}

std::optional<std::size_t> TextureArchive::position_of(std::string_view name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

ShapeMaterials::ShapeMaterials(Scene& scene, const BuildContext& context)
    : scene_(scene), diagnostics_(context.diagnostics), options_(context.options.ea) {
  options_.mips = false;
}

Index ShapeMaterials::at(const TextureArchive* archive, std::size_t position, const SurfaceStyle& style) {
  if (archive == nullptr) {
    return untextured(style);
  }
  ArchiveInUse& source = use(*archive);
  const auto [image, is_new] = source.images.try_emplace(position);
  if (is_new) {
    image->second = add_image(source, position);
  }
  return material_of(image->second, style);
}

Index ShapeMaterials::named(const TextureArchive* archive, std::string_view name, const SurfaceStyle& style) {
  if (archive == nullptr) {
    return untextured(style);
  }
  if (const std::optional<std::size_t> position = archive->position_of(name)) {
    return at(archive, *position, style);
  }
  use(*archive).missing.insert(fmt::format("'{}'", printable(name)));
  return untextured(style);
}

void ShapeMaterials::finish() {
  std::vector<bool> is_kept;
  std::uint64_t pixel_count = 0;
  for (const Index index : images_ | std::views::keys) {
    pixel_count += std::uint64_t{scene_.images[index].width} * scene_.images[index].height;
    is_kept.push_back(pixel_count <= kept_pixels);
  }
  std::vector<std::optional<AlphaMode>> modes(scene_.images.size());
  std::vector<Diagnostics> losses(images_.size());
  parallel_for(images_.size(), [&](std::size_t i) {
    Image& image = scene_.images[images_[i].first];
    const auto decode = [&] {
      const MemoryBudget::Lease lease = lease_for(image);
      Pixels pixels = std::get<Pixels>(image.load());
      modes[images_[i].first] = alpha_mode_of(pixels);
      if (is_kept[i]) {
        image = image_of(image.name, std::move(pixels));
      }
    };
    try_piece(image.name, losses[i], decode, {Level::warning, Code::bad_companion});
  });
  for (std::size_t i = 0; i < images_.size(); ++i) {
    images_[i].second->messages.merge(losses[i]);
  }
  for (const auto& [key, index] : materials_) {
    const auto& [image, style] = key;
    if (!image) {
      continue;
    }
    if (const std::optional<AlphaMode> mode = modes[*image]) {
      scene_.materials[index].alpha_mode = style.additive ? AlphaMode::blend : *mode;
    } else {
      scene_.materials[index].base_texture.reset();
    }
  }
  for (ArchiveInUse* source : archives_in_order_) {
    report_on(*source);
  }
}

ShapeMaterials::ArchiveInUse& ShapeMaterials::use(const TextureArchive& archive) {
  const auto [known, is_new] = archives_.try_emplace(&archive, archive, options_);
  if (is_new) {
    archives_in_order_.push_back(&known->second);
  }
  return known->second;
}

std::optional<Index> ShapeMaterials::add_image(ArchiveInUse& source, std::size_t position) {
  std::vector<Image> levels;
  if (position < source.archive.shapes().entries.size()) {
    const auto read = [&] { levels = source.pictures.images_of(position); };
    if (!try_piece(source.pictures.name_of(position), source.messages, read, {Level::warning, Code::bad_companion})) {
      return std::nullopt;
    }
  }
  if (levels.empty()) {
    source.missing.insert(std::to_string(position));
    return std::nullopt;
  }
  // A model may bake its copy, and holds the archive under another path. Edits go through the archive's own pictures.
  levels.front().origin = {};
  levels.front().name.insert(0, source.archive.prefix());
  return images_.emplace_back(scene_.add(std::move(levels.front())), &source).first;
}

Index ShapeMaterials::material_of(std::optional<Index> image, const SurfaceStyle& style) {
  const auto [known, is_new] = materials_.try_emplace({image, style}, scene_.materials.size());
  if (!is_new) {
    return known->second;
  }
  Material material{.name = image ? scene_.images[*image].name : "untextured",
                    .double_sided = style.double_sided,
                    .unlit = style.unlit};
  if (image) {
    material.base_texture = Texture{.image = *image, .sampler = {style.wrap_u, style.wrap_v}};
  }
  if (style.double_sided) {
    material.name += ".two_sided";
  }
  if (style.additive) {
    material.name += ".additive";
    material.base_color.a = additive_alpha;
    material.alpha_mode = AlphaMode::blend;
    material.extras.emplace_back("additive", true);
  }
  return scene_.add(std::move(material));
}

void ShapeMaterials::report_on(ArchiveInUse& source) {
  source.pictures.warn_of_missing_palettes();
  if (!source.missing.empty()) {
    const std::string more = source.missing.size() > 1 ? fmt::format(" and {} more", source.missing.size() - 1) : "";
    source.messages.warn(Code::bad_companion, fmt::format("lacks picture {}{}, so some polygons are untextured",
                                                          *source.missing.begin(), more));
  }
  // The notes are about mip levels, which a model does not take.
  source.messages.keep_if([](const Message& message) { return message.level != Level::note; });
  diagnostics_.merge(source.messages, source.archive.name());
}

}  // namespace ripkit::ea
