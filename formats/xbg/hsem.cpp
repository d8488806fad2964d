#include "xbg/hsem.hpp"

#include <deque>
#include <ranges>

#include "model/unconfirmed.hpp"
#include "xbg/hsem_tables.hpp"
#include "xbg/skeleton.hpp"

namespace ripkit::xbg {
namespace hsem {
namespace {

/// A draw record with all that it refers to.
struct Batch {
  const Part* part;
  const Cluster* cluster;
  DrawCall call;
};

template <typename Item>
const Item& item_of(const std::vector<Item>& items, Index index, std::string_view kind) {
  if (index >= items.size()) {
    refuse({"references", fmt::format("a draw uses {} {}, but there are {}", kind, index, items.size())});
  }
  return items[index];
}

/// Leaves out draws without triangles.
std::vector<Batch> batches_of(const Lod& lod, const std::vector<Part>& parts, const Dialect& dialect) {
  std::vector<Batch> batches;
  std::uint64_t indices = 0;
  std::uint64_t vertices = 0;
  for (const DrawRecord& draw : lod.draws) {
    const Part& part = item_of(parts, draw.part, "part");
    const Cluster& cluster = item_of(part.clusters, draw.cluster, "cluster");
    const VertexBuffer& buffer = item_of(lod.buffers, draw.buffer, "buffer");
    if (cluster.triangles == 0) {
      continue;
    }
    const std::uint64_t lowest = std::uint64_t{draw.last_vertex} + 1 - cluster.vertices;
    if (lowest > draw.last_vertex) {
      refuse({"indices", fmt::format("a draw of {} vertices ends at vertex {}", cluster.vertices, draw.last_vertex)});
    }
    VertexLayout layout = layout_of(buffer, dialect);
    batches.push_back({&part,
                       &cluster,
                       {slice(lod.vertices, buffer.offset, std::uint64_t{buffer.vertices} * buffer.stride, "vertex"),
                        slice(lod.indices, std::uint64_t{draw.first_index} * 2, cluster.triangles * 6U, "index"),
                        std::move(layout), static_cast<std::uint32_t>(lowest), draw.last_vertex}});
    check_reuse(indices += 3U * cluster.triangles, lod.indices.size() / 2);
    check_reuse(vertices += cluster.vertices, lod.vertices.size() / 8);
  }
  return batches;
}

void describe(const Lod& lod, const std::vector<Batch>& batches, const Model& model, Outline outline) {
  outline.set("distance", lod.distance);
  for (const Batch& batch : batches) {
    const Outline line = outline.child(batch.part->name);
    line.set("triangles", batch.cluster->triangles);
    line.set("vertices", batch.cluster->vertices);
    line.set("stride", batch.call.layout.stride);
    line.set("material", item_of(model.materials, batch.cluster->material, "material").name);
  }
}

/// A part without a node of its own is in the root's frame.
std::optional<Index> bone_of(const Part& part, const std::vector<Bone>& bones) {
  if (part.node) {
    item_of(bones, *part.node, "node");
  }
  return bones.empty() ? std::nullopt : std::optional(part.node.value_or(0));
}

/// The stated box is over all levels of detail.
std::optional<Fault> check_box(const std::vector<std::vector<Batch>>& lods, const Scales& scales, const Box& stated,
                               const std::vector<Bone>& bones) {
  const auto calls = std::views::join(lods) | std::views::transform(&Batch::call) | std::ranges::to<std::vector>();
  Box stored;
  for (const Box& box : boxes_of(calls, scales)) {
    stored.add(box.min);
    stored.add(box.max);
  }
  if (!check_bounds(stored, stated, scales.tolerance())) {
    return std::nullopt;
  }

  const std::vector<glm::mat4> worlds = world_matrices(bones);
  Box placed;
  bool moved = false;
  for (const std::vector<Batch>& batches : lods) {
    for (const Batch& batch : batches) {
      const std::optional<Index> bone = bone_of(*batch.part, bones);
      const glm::mat4 world = bone ? worlds[*bone] : glm::mat4(1);
      moved |= world != glm::mat4(1);
      for (const glm::vec3& position : read_positions(batch.call, scales)) {
        placed.add(world * glm::vec4(position, 1));
      }
    }
  }
  // Placed parts are reported to meet the box only roughly.
  return check_bounds(placed, stated, scales.tolerance() + (moved ? 0.02F * glm::distance(placed.min, placed.max) : 0));
}

/// Empty if no slot names a node.
Palette palette_of(const Cluster& cluster, std::size_t bone_count) {
  Reader slots = cluster.palette;
  Palette palette(slots.size() / 2);
  for (std::optional<std::uint16_t>& bone : palette) {
    if (const std::int16_t node = slots.i16(); node >= 0 && static_cast<Index>(node) < bone_count) {
      bone = node;
    }
  }
  return std::ranges::any_of(palette, [](const auto& bone) { return bone.has_value(); }) ? palette : Palette{};
}

void add_pieces(const std::vector<Batch>& batches, const Scales& scales, Strictness strictness, Model& model,
                Diagnostics& diagnostics) {
  std::deque<Palette> palettes;
  std::vector<DrawCall> calls;
  for (const Batch& batch : batches) {
    const Palette& palette = palettes.emplace_back(palette_of(*batch.cluster, model.bones.size()));
    if (palette.empty() && batch.call.layout.is_skinned()) {
      warn_unskinned(diagnostics, "a part has weights, but its palette names no bones");
    }
    item_of(model.materials, batch.cluster->material, "material");
    DrawCall& call = calls.emplace_back(batch.call);
    call.palette = palette.empty() ? nullptr : &palette;
    call.material = batch.cluster->material;
  }
  Tally tally;
  std::vector<Primitive> primitives = decode_draws(calls, scales, tally);
  for (auto&& [batch, primitive] : std::views::zip(batches, primitives)) {
    const Part& part = *batch.part;
    model.pieces.push_back({std::string(part.name), bone_of(part, model.bones), std::move(primitive)});
  }
  report(check_normals(tally), strictness, diagnostics);
  report(check_weights(tally), strictness, diagnostics);
}

Model read(const std::vector<Chunk>& chunks, const Dialect& dialect, Context& context) {
  Model model;
  model.materials = read_materials(chunks, dialect, context.outline.child("materials"));
  model.bones = read_bones(chunks, context.outline.child("nodes"));
  const std::vector<Lod> lods = read_lods(chunks, dialect);
  const std::vector<Part> parts = read_parts(chunks, dialect, lods);
  for (const Part& part : parts) {
    model.part_names.emplace_back(part.name);
  }
  std::vector<std::vector<Batch>> batches;
  for (const auto& [i, lod] : std::views::enumerate(lods)) {
    batches.push_back(batches_of(lod, parts, dialect));
    if (context.outline) {
      describe(lod, batches.back(), model, context.outline.child(fmt::format("LOD {}", i)));
    }
  }
  if (lods.empty()) {
    return model;
  }

  Scales scales = read_scales(chunks);
  Reader box = require_chunk(chunks, "XOBB");
  const Box stated{box.vec3("box minimum"), box.vec3("box maximum")};
  std::optional<Fault> fault = check_box(batches, scales, stated, model.bones);
  // Descriptions differ on whether float positions are scaled, so the box decides.
  Scales other = scales;
  other.scales_floats = true;
  if (fault && !check_box(batches, other, stated, model.bones)) {
    scales = other;
    fault.reset();
  }
  const Strictness strictness = dialect.confirmed ? Strictness::warn : Strictness::refuse;
  report(fault, strictness, context.diagnostics);
  add_pieces(batches[context.choose_lod(lods.size())], scales, strictness, model, context.diagnostics);
  return model;
}

}  // namespace
}  // namespace hsem

Model read_hsem(Context& context, Bytes file) {
  Reader header(file, std::endian::little, context.outline);
  const VersionNumber version = read_version(header, "HSEM");
  const std::string label = label_of(version, "HSEM", context.outline);
  const std::vector<Chunk> chunks = within(label, [&] { return read_chunks(file, context.outline.child("chunks")); });
  const hsem::Dialect& dialect = hsem::dialect_of(version);
  context.outline.set("game", dialect.game);
  const std::string title = fmt::format("{} ({})", label, dialect.game);
  Model model = within(title, [&] { return hsem::read(chunks, dialect, context); });
  if (!dialect.confirmed) {
    warn_unconfirmed(context.diagnostics, title);
  }
  return model;
}

std::vector<MaterialEntry> hsem_materials(Bytes file) {
  Reader header(file);
  const hsem::Dialect& dialect = hsem::dialect_of(read_version(header, "HSEM"));
  return hsem::read_materials(read_chunks(file), dialect, {});
}

}  // namespace ripkit::xbg
