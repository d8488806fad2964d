#include "ea/scene/orip_mesh.hpp"

#include <algorithm>

namespace ripkit::ea {
namespace {

/// Nothing if the picture is missing or damaged.
std::optional<glm::vec2> size_of_picture(const TextureArchive* archive, std::string_view name) {
  const std::optional<std::size_t> position = archive != nullptr ? archive->position_of(name) : std::nullopt;
  if (!position) {
    return std::nullopt;
  }
  const auto& records = archive->shapes().entries[*position].records;
  if (!records || records->head.width == 0 || records->head.height == 0) {
    return std::nullopt;
  }
  return glm::vec2(records->head.width, records->head.height);
}

}  // namespace

TextureArchive wwww_pictures(const Source& member, const std::string& name, const std::string& prefix,
                             Diagnostics& diagnostics) {
  const Blob bytes = member.read();
  Reader(bytes.bytes()).expect("SHPI", "magic");
  return {Source(name, bytes), diagnostics, prefix};
}

void OripSurface::add(const OripPolygon& polygon, glm::vec3 pivot) const {
  // The game gives a wheel its picture as it runs. This one is the wheel at rest.
  const std::string_view picture = polygon.picture.empty() ? std::string_view("tyr1") : polygon.picture;
  const std::optional<glm::vec2> size = size_of_picture(pictures, picture);
  GameQuad quad{.reversed = polygon.reversed};
  for (unsigned k = 0; k < 4; ++k) {
    const unsigned corner = std::min(k, polygon.corner_count - 1);
    quad.positions[k] = (polygon.positions[corner] - pivot) / unit;
    if (polygon.texels && size) {
      quad.uvs[k] = (*polygon.texels)[corner] / *size;
    }
  }
  const SurfaceStyle style{
      .double_sided = polygon.two_sided, .unlit = true, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
  polygons.add(quad, materials.named(pictures, picture, style));
}

}  // namespace ripkit::ea
