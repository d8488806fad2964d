#include "xbg/legion.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "xbg/moeg_meshes.hpp"

namespace ripkit::xbg::moeg {
namespace {

/// One level of detail where some guess puts it.
struct Placed {
  Lod meshes;
  LodBuffers level;
};

Placed place_by_search(const Tables& tables, Index lod, Order order, const Context& context) {
  const std::vector<Lod>& lods = tables.records.lods;
  const Embedded embedded{search_buffers(Stream(tables.records.rest).reader(), lods, order)};
  if (!embedded.buffers.back()) {
    refuse({"buffer", "there are no blocks of the sizes that the mesh records imply"});
  }
  LodBuffers level = open_level(embedded, lods, lod, Game::legion, order, context);
  return {lods[level.lod], std::move(level)};
}

Placed place_vertices_first(const Tables& tables, Index lod, const Context& context) {
  return place_by_search(tables, lod, Order::vertices_first, context);
}

Placed place_indices_first(const Tables& tables, Index lod, const Context& context) {
  return place_by_search(tables, lod, Order::indices_first, context);
}

/// 32 bytes, all the indices, then all the vertices, mesh after mesh whatever their records' offsets say.
Placed place_packed(const Tables& tables, Index lod, const Context& /*context*/) {
  std::vector<Lod> lods = tables.records.lods;
  std::uint64_t indices = 0;
  std::uint64_t vertex_bytes = 0;
  for (Lod& meshes : lods) {
    for (MeshRecord& mesh : meshes) {
      for (Range& range : mesh.ranges) {
        if (range.draw.first_index < mesh.whole.first_index) {
          refuse({"indices", "a range starts before its mesh"});
        }
        range.draw.first_index += indices - mesh.whole.first_index;
        range.draw.vertex_offset = vertex_bytes;
      }
      mesh.whole.first_index = indices;
      mesh.whole.vertex_offset = vertex_bytes;
      indices += mesh.whole.index_count;
      vertex_bytes += std::uint64_t{mesh.whole.vertex_count} * mesh.stride;
    }
  }
  Reader file = Stream(tables.records.rest).aligned(4);
  file.skip(32, "the buffers' header");
  const Reader index_block = file.records(indices, 2, "indices");
  return {std::move(lods[lod]), {lod, {file.take(vertex_bytes, "vertices"), index_block}}};
}

/// As the earlier games do it. Positions that fill their bounds are worth having even if nothing else is right.
std::vector<Piece> decode_by_flags(const Tables& tables, const Placed& placed, Diagnostics& diagnostics) {
  MeshDecoder decoder(tables, placed.level.buffers);
  std::vector<Piece> pieces = decoder.decode(placed.meshes, Strictness::refuse, diagnostics);
  if (const std::optional<Fault> fault = check_normals(decoder.tally())) {
    diagnostics.warn(Code::repaired, fault->text() + "; only positions are kept, with computed normals");
    for (Piece& piece : pieces) {
      Primitive& old = piece.primitive;
      old = {.indices = std::move(old.indices), .positions = std::move(old.positions), .material = old.material};
    }
  }
  return pieces;
}

/// The earlier games start a mesh record with a sphere and a box. Legion is also said to start it with the box.
Box stated_box(const Bounds& bounds) {
  const Box& box = bounds.box;
  const bool holds_centre = glm::clamp(bounds.centre, box.min, box.max) == bounds.centre;
  const bool is_ordered = glm::min(box.min, box.max) == box.min;
  return is_ordered && holds_centre && bounds.radius > 0 ? box
                                                         : Box{bounds.centre, {bounds.radius, box.min.x, box.min.y}};
}

/// Positions as fractions of the mesh's box, and nothing else. They would fit any box, so their shape is checked.
std::vector<Piece> decode_box_fractions(const Tables& tables, const Placed& placed, Diagnostics& diagnostics) {
  MeshDecoder shapes(tables, placed.level.buffers);
  MeshDecoder decoder(tables, placed.level.buffers);
  std::vector<Piece> pieces;
  for (const MeshRecord& mesh : placed.meshes) {
    const Box box = stated_box(mesh.bounds);
    if (mesh.stride < 6 || glm::min(box.min, box.max) != box.min || !is_finite(box.max - box.min)) {
      refuse({"bounds", "a mesh record has no box, or no room for a position"});
    }
    const VertexLayout layout{mesh.stride, {{Field::position_shorts, 0}}};
    const Scales scales{box.min, (box.max - box.min) / 32768.F};
    const Primitive whole = shapes.decode(mesh.whole, layout, scales, nullptr);
    report(check_inside(box_of(whole.positions), box), Strictness::refuse, diagnostics);
    report(check_shape(whole), Strictness::refuse, diagnostics);
    pieces.append_range(std::views::as_rvalue(decoder.decode(mesh, layout, scales)));
    if (constexpr unsigned skin_flags = 0x0070; (mesh.flags & skin_flags) != 0) {
      warn_unskinned(diagnostics, "only positions could be read");
    }
  }
  diagnostics.warn(Code::unconfirmed,
                   "positions are read as fractions of each mesh's box, a guess that may distort them; normals are "
                   "computed, and there are no UVs");
  return pieces;
}

struct Placement {
  std::string_view name;
  Placed (*place)(const Tables&, Index lod, const Context&);
};

struct Encoding {
  std::string_view name;
  std::vector<Piece> (*decode)(const Tables&, const Placed&, Diagnostics&);
};

constexpr std::array placements{Placement{"vertices then indices", place_vertices_first},
                                Placement{"indices then vertices", place_indices_first},
                                Placement{"packed mesh after mesh", place_packed}};

/// The one with the stronger checks comes first.
constexpr std::array encodings{Encoding{"by vertex flags", decode_by_flags},
                               Encoding{"as box fractions", decode_box_fractions}};

}  // namespace

std::vector<Piece> read_legion_pieces(const Tables& tables, Index lod, const Context& context) {
  Diagnostics failures;
  for (const Encoding& encoding : encodings) {
    for (const Placement& placement : placements) {
      // What a failed attempt had to say is dropped with it.
      Diagnostics messages;
      std::string layout(placement.name);
      auto pieces = attempt([&] {
        const Placed placed =
            placement.place(tables, lod, {context.source, context.options, context.companions, messages});
        layout += fmt::format(", {}", encoding.name);
        return encoding.decode(tables, placed, messages);
      });
      if (pieces) {
        context.outline.set("layout", layout);
        context.diagnostics.merge(messages);
        return std::move(*pieces);
      }
      failures.error(pieces.error().code(), fmt::format("[{}] {}", layout, pieces.error().what()));
    }
  }
  std::string reasons;
  for (const Message& failure : failures.messages()) {
    reasons += " " + failure.text + ".";
  }
  fail(Code::unsupported, "Legion geometry layout not recognised; dump shows the file's tables.{}", reasons);
}

}  // namespace ripkit::xbg::moeg
