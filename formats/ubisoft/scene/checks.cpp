#include "ubisoft/scene/checks.hpp"

#include <algorithm>
#include <glm/ext/vector_relational.hpp>
#include <map>
#include <ranges>

namespace ripkit::ubisoft {
namespace {

std::string text_of(const Box& box) {
  return fmt::format("({:.4g}, {:.4g}, {:.4g}) to ({:.4g}, {:.4g}, {:.4g})", box.min.x, box.min.y, box.min.z, box.max.x,
                     box.max.y, box.max.z);
}

Box in_file_axes(const Box& box) { return {{box.min.x, -box.max.z, box.min.y}, {box.max.x, -box.min.z, box.max.y}}; }

Fault misfit(const Box& found, const Box& stated) {
  return {"bounds", fmt::format("the vertices span {}, but the file states {}", text_of(found), text_of(stated))};
}

/// Fails if more than one item in twenty is wrong. `detail` is given the number of wrong items, then that of all.
std::optional<Fault> check_tally(Tally tally, std::string_view check,
                                 fmt::format_string<std::size_t&, std::size_t&> detail) {
  const bool too_many = tally.wrong * 20 > tally.all;
  return too_many ? std::optional(Fault{check, fmt::format(detail, tally.wrong, tally.all)}) : std::nullopt;
}

Tally total(std::span<const Piece> pieces, Tally Piece::* tally) {
  return std::ranges::fold_left(pieces | std::views::transform(tally), Tally(), [](Tally sum, Tally more) {
    return Tally{sum.all + more.all, sum.wrong + more.wrong};
  });
}

/// Stands for all the vertices that share a position, so that seams do not count as gaps.
struct Corner {
  std::size_t triangles = 0;
  float shortest_edge = std::numeric_limits<float>::infinity();
};

using Corners = std::map<std::array<float, 3>, Corner>;

/// The corners of each triangle that has an area.
std::vector<std::array<Corner*, 3>> weld(const Primitive& primitive, Corners& corners) {
  std::vector<std::array<Corner*, 3>> triangles;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const auto point = [&](std::size_t corner) { return primitive.positions[primitive.indices[i + corner % 3]]; };
    if (!(glm::length(face_normal(point(0), point(1), point(2))) > 0)) {
      continue;
    }
    std::array<Corner*, 3>& triangle = triangles.emplace_back();
    for (std::size_t k = 0; k < 3; ++k) {
      Corner& corner = corners[{point(k).x, point(k).y, point(k).z}];
      ++corner.triangles;
      corner.shortest_edge = std::min(
          {corner.shortest_edge, glm::distance(point(k), point(k + 1)), glm::distance(point(k), point(k + 2))});
      triangle[k] = &corner;
    }
  }
  return triangles;
}

}  // namespace

void warn_unskinned(Diagnostics& diagnostics, std::string_view reason) {
  diagnostics.warn(Code::left_out, fmt::format("skinned geometry is exported unskinned: {}", reason));
}

std::optional<Fault> check_bounds(const Box& decoded, const Box& stated, float tolerance) {
  const Box found = in_file_axes(decoded);
  const bool fits =
      glm::all(glm::equal(found.min, stated.min, tolerance) && glm::equal(found.max, stated.max, tolerance));
  return fits || decoded.empty() ? std::nullopt : std::optional(misfit(found, stated));
}

std::optional<Fault> check_inside(const Box& decoded, const Box& stated) {
  const Box found = in_file_axes(decoded);
  const glm::vec3 margin = (stated.max - stated.min) * 0.001F;
  const auto fits =
      glm::lessThanEqual(stated.min - margin, found.min) && glm::lessThanEqual(found.max, stated.max + margin);
  return glm::all(fits) ? std::nullopt : std::optional(misfit(found, stated));
}

std::optional<Fault> check_normals(std::span<const Piece> pieces) {
  const auto fault = check_tally(total(pieces, &Piece::unit_normals), "normals", "{} of {} are not of unit length");
  const Tally triangles = total(pieces, &Piece::facing_triangles);
  return fault ? fault : check_tally(triangles, "normals", "{} of {} triangles face away from theirs");
}

std::optional<Fault> check_weights(std::span<const Piece> pieces) {
  return check_tally(total(pieces, &Piece::whole_weights), "weights", "those of {} of {} vertices do not sum to 255");
}

std::optional<Fault> check_shape(const Primitive& primitive) {
  Corners corners;
  const std::vector<std::array<Corner*, 3>> triangles = weld(primitive, corners);
  const std::size_t stored = primitive.indices.size() / 3;
  const std::size_t attached = std::ranges::count_if(triangles, [&](const std::array<Corner*, 3>& triangle) {
    return stored == 1 || std::ranges::count(triangle, 1U, &Corner::triangles) <= 1;
  });
  if (attached * 2 < stored) {
    return Fault{"connected", fmt::format("{} of {} triangles are loose or have no area", stored - attached, stored)};
  }

  // On a surface, n vertices lie about 1 / sqrt(n) of its diagonal apart. Misread ones lie anywhere in its box.
  // The margins are wide enough for hair cards, the most scattered of real meshes.
  const Box box = box_of(primitive.positions);
  const float spacing = 1 / std::sqrt(static_cast<float>(corners.size()));
  const float longest = glm::distance(box.min, box.max) * std::max(3 * spacing, 0.2F);
  Tally near_neighbours;
  for (const Corner& corner : std::views::values(corners)) {
    near_neighbours.add(corner.shortest_edge <= longest);
  }
  return check_tally(near_neighbours, "spikes", "{} of {} vertices are far from all their neighbours");
}

}  // namespace ripkit::ubisoft
