#include "ubisoft/files/fields.hpp"

#include "ripkit/limits.hpp"

namespace ripkit::ubisoft {

Bounds read_bounds(Reader& file) {
  return {file.vec3("centre"), file.f32("radius"), {file.vec3("box minimum"), file.vec3("box maximum")}};
}

glm::quat read_rotation(Reader& file) {
  const glm::vec4 stored = file.vec4("rotation");
  return {stored.w, stored.x, stored.y, stored.z};
}

std::vector<glm::mat4> read_matrices(Reader& file, std::uint32_t count) {
  Reader stored = file.records(count, sizeof(glm::mat4), "bind matrices");
  std::vector<glm::mat4> matrices(count);
  for (glm::mat4& matrix : matrices) {
    const auto column = [&] { return from_z_up(glm::vec3(stored.vec4())); };
    const std::array<glm::vec3, 4> columns{column(), column(), column(), column()};
    matrix = {{columns[0], 0}, {columns[2], 0}, {-columns[1], 0}, {columns[3], 1}};
  }
  return matrices;
}

std::string_view read_counted_text(Reader& file, std::string_view field) {
  const std::uint32_t length = file.u32();
  if (length > limits::xbg_name_bytes) {
    file.reject(Code::limit, "{} of {} bytes is past the limit of {}", field, length, limits::xbg_name_bytes);
  }
  return file.text(length, field);
}

}  // namespace ripkit::ubisoft
