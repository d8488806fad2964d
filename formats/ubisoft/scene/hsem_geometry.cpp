#include "ubisoft/scene/hsem_geometry.hpp"

#include <ranges>

#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "ubisoft/scene/checks.hpp"
#include "ubisoft/scene/skeleton.hpp"

namespace ripkit::ubisoft::hsem {
namespace {

/// A part without a node of its own is in the root's frame.
std::optional<Index> bone_of(const ModelPart& part, const std::vector<Bone>& bones) {
  if (part.node) {
    item_of(bones, *part.node, "node");
  }
  return bones.empty() ? std::nullopt : std::optional(part.node.value_or(0));
}

/// The positions of all levels of detail must fill the stated box, either as they are stored or once they are placed.
std::optional<Fault> check_box(const File& file, const Scales& scales) {
  const auto draws = std::ranges::to<std::vector>(std::views::join(file.lods));
  std::vector<glm::vec3> corners(2 * draws.size());
  parallel_in_batches(
      draws.size(), vertices_worth_a_thread, [&](Index i) { return draws[i].call.indices.size() / 6; },
      [&](Index i) {
        const Box box = box_of(read_positions(draws[i].call, scales));
        corners[2 * i] = box.min;
        corners[2 * i + 1] = box.max;
      });
  if (!check_bounds(box_of(corners), file.box, scales.tolerance())) {
    return std::nullopt;
  }

  const std::vector<glm::mat4> worlds = world_matrices(file.bones);
  Box placed;
  bool moved = false;
  for (const PartDraw& draw : draws) {
    const std::optional<Index> bone = bone_of(*draw.part, file.bones);
    const glm::mat4 world = bone ? worlds[*bone] : glm::mat4(1);
    moved |= world != glm::mat4(1);
    for (const glm::vec3& position : read_positions(draw.call, scales)) {
      placed.add(world * glm::vec4(position, 1));
    }
  }
  // Placed parts are reported to meet the box only roughly.
  const float slack = moved ? 0.02F * glm::distance(placed.min, placed.max) : 0;
  return check_bounds(placed, file.box, scales.tolerance() + slack);
}

struct CheckedScales {
  Scales scales;
  std::optional<Fault> misfit;
};

/// Descriptions differ on whether float positions are scaled, so the box decides.
CheckedScales choose_scales(const File& file) {
  const std::optional<Fault> misfit = check_box(file, file.scales);
  Scales other = file.scales;
  other.scales_floats = true;
  return misfit && !check_box(file, other) ? CheckedScales{other} : CheckedScales{file.scales, misfit};
}

}  // namespace

DecodeLod link_geometry(const File& file, const LinkContext& /*context*/) {
  // The check reads every level of detail, so the first build does it for all.
  const Lazy<CheckedScales> checked([&file] { return choose_scales(file); });
  return [&file, checked](Index lod, const BuildContext& context) {
    const Strictness strictness = file.version.confirmed ? Strictness::warn : Strictness::refuse;
    report(checked->misfit, strictness, context.diagnostics);
    std::vector<Piece> pieces;
    for (const auto& [part, call] : file.lods.at(lod)) {
      if (call.palette == nullptr && call.layout.is_skinned()) {
        warn_unskinned(context.diagnostics, "a part has weights, but its palette names no bones");
      }
      item_of(file.materials, call.material.value(), "material");
      pieces.emplace_back(call, part->name, bone_of(*part, file.bones));
    }
    decode_pieces(pieces, checked->scales);
    report(check_normals(pieces), strictness, context.diagnostics);
    report(check_weights(pieces), strictness, context.diagnostics);
    return pieces;
  };
}

}  // namespace ripkit::ubisoft::hsem
