#include "builders/vdrift/files.hpp"

#include <ranges>

#include "builders/shapes.hpp"

namespace ripkit::build::vdrift {

Buffer Joe::bytes() const {
  Writer file;
  file.text(magic, 4).u32(3).u32(triangles.size()).u32(frames);
  for (int frame = 0; frame < frames; ++frame) {
    for (const auto& triangle : triangles) {
      for (const int index : triangle) {
        file.u16(index);
      }
    }
    file.u32(positions.size()).u32(uvs.size()).u32(normals.size());
    file.bytes(bytes_of(positions)).bytes(bytes_of(normals)).bytes(bytes_of(uvs));
  }
  return file.data();
}

Buffer joe_of(const Primitive& shape) {
  Joe joe{.uvs = shape.uv_sets.at(0)};
  for (Index i = 0; i < shape.positions.size(); ++i) {
    joe.positions.push_back(to_z_up(shape.positions[i]));
    joe.normals.push_back(to_z_up(shape.normals[i]));
  }
  for (Index i = 0; i < shape.indices.size(); i += 3) {
    const glm::ivec3 at(shape.indices[i], shape.indices[i + 1], shape.indices[i + 2]);
    joe.triangles.push_back({at.x, at.y, at.z, at.x, at.y, at.z, at.x, at.y, at.z});
  }
  return joe.bytes();
}

Buffer pack_of(const Files& entries) {
  std::size_t width = 0;
  for (const std::string& name : std::views::keys(entries)) {
    width = std::max(width, name.size());
  }
  Writer file;
  file.text("JPK01.00").u32(entries.size()).u32(width);
  std::size_t offset = file.size() + entries.size() * (8 + width);
  for (const auto& [name, bytes] : entries) {
    file.u32(offset).u32(bytes.size()).text(name, width);
    offset += bytes.size();
  }
  for (const Buffer& bytes : std::views::values(entries)) {
    file.bytes(bytes);
  }
  return file.data();
}

}  // namespace ripkit::build::vdrift
