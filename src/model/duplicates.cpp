#include "model/duplicates.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "base/attempt.hpp"
#include "model/finish.hpp"
#include "model/geometry.hpp"
#include "model/pixels.hpp"

namespace ripkit {
namespace {

/// For each of `count` items, the position of the first that has its key. One without a key stands alone.
template <typename Key>
std::vector<Index> first_with_key(std::size_t count, const std::function<std::optional<Key>(Index)>& key_of) {
  std::map<Key, Index> known;
  std::vector<Index> firsts;
  for (Index i = 0; i < count; ++i) {
    std::optional<Key> key = key_of(i);
    firsts.push_back(key ? known.try_emplace(std::move(*key), i).first->second : i);
  }
  return firsts;
}

void redirect(const std::vector<Index*>& references, const std::vector<Index>& firsts) {
  for (Index* reference : references) {
    *reference = firsts[*reference];
  }
}

/// Equal for equal pictures. Nothing for a damaged one, which the export reports.
std::optional<std::string> content_of(const Image& image) {
  const std::expected<Picture, Error> picture = attempt(image.load);
  if (!picture) {
    return std::nullopt;
  }
  if (const auto* file = std::get_if<ImageFile>(&*picture)) {
    return std::string("file").append(chars_of(file->bytes.bytes()));
  }
  const auto& pixels = std::get<Pixels>(*picture);
  return std::to_string(std::to_underlying(pixels.layout()))
      .append(chars_of(pixels.bytes()))
      .append(chars_of(bytes_of(pixels.palette)));
}

void share_images_by_identity(Scene& scene) {
  const auto identity = [&](Index i) {
    const std::string& text = scene.images[i].identity;
    return text.empty() ? std::nullopt : std::optional(text);
  };
  redirect(references_to_images(scene), first_with_key<std::string>(scene.images.size(), identity));
}

/// Games often keep a copy of a texture beside each model that shows it.
void share_images_by_content(Scene& scene) {
  const std::vector<Image>& images = scene.images;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> count_by_size;
  for (const Image& image : images) {
    ++count_by_size[{image.width, image.height}];
  }
  using Fingerprint = std::tuple<std::uint32_t, std::uint32_t, std::size_t>;
  std::vector<std::optional<Fingerprint>> fingerprints(images.size());
  for_each_image(images, [&](Index i) {
    const Image& image = images[i];
    if (count_by_size.at({image.width, image.height}) > 1) {
      const MemoryBudget::Lease lease = lease_for(image);
      if (const std::optional<std::string> content = content_of(image)) {
        fingerprints[i].emplace(image.width, image.height, std::hash<std::string>{}(*content));
      }
    }
  });
  std::vector<Index> firsts = first_with_key<Fingerprint>(images.size(), [&](Index i) { return fingerprints[i]; });
  for_each_image(images, [&](Index i) {
    if (firsts[i] != i) {
      const MemoryBudget::Lease lease = lease_for(images[i]);
      firsts[i] = content_of(images[i]) == content_of(images[firsts[i]]) ? firsts[i] : i;
    }
  });
  redirect(references_to_images(scene), firsts);
}

std::string description_of(const Material& material) {
  Array facts{material.name,         material.base_color,   material.metallic,
              material.roughness,    material.emissive,     std::to_underlying(material.alpha_mode),
              material.alpha_cutoff, material.double_sided, material.unlit,
              material.extras};
  for (const std::optional<Texture>* slot : texture_slots(material)) {
    facts.emplace_back(slot->has_value());
    if (const std::optional<Texture>& texture = *slot) {
      const Sampler& sampler = texture->sampler;
      facts.emplace_back(Array{texture->image, texture->uv_set, texture->uv_scale, std::to_underlying(sampler.wrap_u),
                               std::to_underlying(sampler.wrap_v), sampler.nearest, sampler.mipmaps});
    }
  }
  return to_json(std::move(facts));
}

bool same_keys(const Channel& a, const Channel& b) {
  return a.node == b.node && a.translations == b.translations && a.rotations == b.rotations;
}

void drop_equal_animations(Scene& scene) {
  std::multimap<std::string, Index> by_name;
  for (Animation& animation : std::exchange(scene.animations, {})) {
    const auto [begin, end] = by_name.equal_range(animation.name);
    const bool is_known = std::any_of(begin, end, [&](const auto& entry) {
      const Animation& known = scene.animations[entry.second];
      return known.frames_per_second == animation.frames_per_second &&
             std::ranges::equal(known.channels, animation.channels, same_keys);
    });
    if (!is_known) {
      by_name.emplace(animation.name, scene.animations.size());
      scene.animations.push_back(std::move(animation));
    }
  }
}

}  // namespace

void drop_duplicates(Scene& scene) {
  share_images_by_identity(scene);
  drop_unused(scene);
  share_images_by_content(scene);
  const auto description = [&](Index i) { return std::optional(description_of(scene.materials[i])); };
  redirect(references_to_materials(scene), first_with_key<std::string>(scene.materials.size(), description));
  drop_unused(scene);
  drop_equal_animations(scene);
}

}  // namespace ripkit
