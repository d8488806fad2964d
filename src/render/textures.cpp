#include "render/textures.hpp"

#include "base/damage.hpp"
#include "base/fail.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

Mipmaps load_textures(const Scene& scene, std::span<const Draw> draws, std::uint32_t longest_side,
                      Diagnostics& diagnostics) {
  std::vector<bool> shown(scene.images.size());
  for (const Draw& draw : draws) {
    if (const std::optional<Index> index = draw.primitive->material) {
      for (const std::optional<Texture>& slot :
           {scene.materials[*index].base_texture, scene.materials[*index].emissive_texture}) {
        if (slot) {
          shown[slot->image] = true;
        }
      }
    }
  }
  // All are held at once, so the more there are, the smaller each must be.
  while (std::uint64_t{longest_side} * longest_side * sizeof(Rgba) * shown.size() > limits::working_memory / 4 &&
         longest_side > 1) {
    longest_side /= 2;
  }
  Mipmaps mipmaps(shown.size());
  std::vector<Diagnostics> faults(shown.size());
  for_each_image(scene.images, [&](Index i) {
    const Image& image = scene.images[i];
    try {
      if (shown[i]) {
        const MemoryBudget::Lease lease = lease_for(image);
        mipmaps[i].emplace(decode(image.load()), longest_side);
      }
    } catch (const Error& error) {
      faults[i].warn(Code::bad_companion, fmt::format("texture {} is left out: {}", image.name, with_cause(error)));
    }
  });
  for (const Diagnostics& fault : faults) {
    diagnostics.merge(fault);
  }
  return mipmaps;
}

}  // namespace ripkit
