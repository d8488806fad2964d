#include <ranges>

#include "base/lazy.hpp"
#include "ubisoft/files/hsem.hpp"
#include "ubisoft/scene/model_document.hpp"
#include "ubisoft/scene/vertex.hpp"

namespace ripkit::ubisoft {
namespace {

/// A part without a node of its own is in the root's frame.
std::optional<Index> bone_of(const hsem::ModelPart& part, const std::vector<Bone>& bones) {
  if (part.node) {
    item_of(bones, *part.node, "node");
  }
  return bones.empty() ? std::nullopt : std::optional(part.node.value_or(0));
}

constexpr auto calls_of = std::views::transform(&hsem::PartDraw::call) | std::ranges::to<std::vector>();

/// The positions of all levels of detail must fill the stated box, either as they are stored or once they are placed.
std::optional<Fault> check_box(const hsem::File& file, const Scales& scales) {
  Box stored;
  for (const Box& box : boxes_of(calls_of(std::views::join(file.lods)), scales)) {
    stored.add(box.min);
    stored.add(box.max);
  }
  if (!check_bounds(stored, file.box, scales.tolerance())) {
    return std::nullopt;
  }

  const std::vector<glm::mat4> worlds = world_matrices(file.bones);
  Box placed;
  bool moved = false;
  for (const hsem::PartDraw& draw : std::views::join(file.lods)) {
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
CheckedScales choose_scales(const hsem::File& file) {
  const std::optional<Fault> misfit = check_box(file, file.scales);
  Scales other = file.scales;
  other.scales_floats = true;
  return misfit && !check_box(file, other) ? CheckedScales{other} : CheckedScales{file.scales, misfit};
}

class HsemDocument final : public ModelDocument {
 public:
  explicit HsemDocument(const std::shared_ptr<const hsem::File>& file)
      : ModelDocument(file, BindShift::mesh), hsem_(*file), scales_([file] { return choose_scales(*file); }) {}

 private:
  std::vector<Piece> decode(Index lod, const BuildContext& context) const override {
    const Strictness strictness = hsem_.version.confirmed ? Strictness::warn : Strictness::refuse;
    report(scales_->misfit, strictness, context.diagnostics);
    const std::vector<hsem::PartDraw>& draws = hsem_.lods.at(lod);
    for (const hsem::PartDraw& draw : draws) {
      if (draw.call.palette == nullptr && draw.call.layout.is_skinned()) {
        warn_unskinned(context.diagnostics, "a part has weights, but its palette names no bones");
      }
      item_of(hsem_.materials, draw.call.material.value(), "material");
    }
    VertexTally tally;
    std::vector<Primitive> primitives = decode_draws(calls_of(draws), scales_->scales, tally);
    std::vector<Piece> pieces;
    for (auto&& [draw, primitive] : std::views::zip(draws, primitives)) {
      pieces.emplace_back(draw.part->name, bone_of(*draw.part, hsem_.bones), std::move(primitive));
    }
    report(check_normals(tally), strictness, context.diagnostics);
    report(check_weights(tally), strictness, context.diagnostics);
    return pieces;
  }

  const hsem::File& hsem_;
  /// The check reads every level of detail, so the first build does it for all.
  Lazy<CheckedScales> scales_;
};

}  // namespace

std::unique_ptr<Document> read_hsem_document(const Blob& bytes, const ReadContext& context) {
  return std::make_unique<HsemDocument>(std::make_shared<const hsem::File>(hsem::read(bytes, context.outline)));
}

}  // namespace ripkit::ubisoft
