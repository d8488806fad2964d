#include "juiced/scene/axes.hpp"

#include <ranges>

#include "model/geometry.hpp"

namespace ripkit::juiced {
namespace {

bool translates_in_last_column(const StoredMatrix& rows) { return rows[0].w != 0 || rows[1].w != 0 || rows[2].w != 0; }

bool translates_in_last_row(const StoredMatrix& rows) {
  return !translates_in_last_column(rows) && glm::vec3(rows[3]) != glm::vec3(0) && is_finite(rows[3]);
}

glm::mat4 convert(const StoredMatrix& rows, bool transposed) {
  const auto column = [&](int i) {
    return transposed ? glm::vec3(rows.at(i)) : glm::vec3(rows[0][i], rows[1][i], rows[2][i]);
  };
  return {glm::vec4(to_direction(0.F - column(0)), 0), glm::vec4(to_direction(column(1)), 0),
          glm::vec4(to_direction(column(2)), 0), glm::vec4(to_position(column(3)), 1)};
}

}  // namespace

std::vector<glm::mat4> convert_matrices(const std::vector<StoredMatrix>& stored, Diagnostics& diagnostics) {
  const bool any_transposed = std::ranges::any_of(stored, translates_in_last_row);
  const bool all_transposed = any_transposed && std::ranges::none_of(stored, translates_in_last_column);
  if (any_transposed) {
    diagnostics.warn(Code::repaired,
                     "matrices with their translation in m12 to m14, not in m3, m7 and m11, were transposed");
  }
  const auto converted = [&](const StoredMatrix& rows) {
    return convert(rows, all_transposed || translates_in_last_row(rows));
  };
  return stored | std::views::transform(converted) | std::ranges::to<std::vector>();
}

}  // namespace ripkit::juiced
