#include "ubisoft/scene/moeg_meshes.hpp"

#include <ranges>

namespace ripkit::ubisoft::moeg {
namespace {

constexpr std::array<FlagMeaning, 16> vertex_fields{{
    {0x0001, 12, Field::position_floats},
    {0x0002, 8, Field::position_shorts},
    {0x0004, 8, Field::uv_floats},
    {0x0008, 4, Field::uv_shorts},
    {0x1000, 4, Field::uv_shorts},
    {0x2000, 4, Field::uv_shorts},
    {0x0010, 8, Field::four_weights},
    {0x0020, 4, Field::two_weights},
    {0x0040, 0, Field::rigid_skin},
    {0x0080, 4, Field::normal_bytes},
    {0x4000, 12, Field::normal_floats},
    {0x0100, 4, Field::color},
    {0x0200, 4, Field::tangent_bytes},
    {0x0400, 4, Field::binormal_bytes},
    {0x8000, 4, Field::skipped},
    {0x0800, 4, Field::unsupported},
}};

Object extras_of(const Range& range, const File& file) {
  Object extras;
  if (range.skin < file.skins.size()) {
    extras.emplace_back("skin", file.skins[range.skin]);
  }
  if (range.attached_bone != 0xFFFF) {
    extras.emplace_back("attached_bone", range.attached_bone);
  }
  return extras;
}

}  // namespace

const Palette* MeshDecoder::palette_of(const MeshRecord& mesh) const {
  if (file_.bones.empty()) {
    return nullptr;
  }
  if (mesh.palette && *mesh.palette >= file_.palettes.size()) {
    refuse(
        {"references", fmt::format("a mesh uses palette {}, but there are {}", *mesh.palette, file_.palettes.size())});
  }
  return mesh.palette ? &file_.palettes[*mesh.palette] : &file_.bones_by_matrix;
}

DrawCall MeshDecoder::call_for(const DrawRecord& draw, const VertexLayout& layout, const Palette* palette) {
  DrawCall call{slice(buffers_.vertices, draw.vertex_offset, (draw.highest + 1U) * layout.stride, "vertex"),
                slice(buffers_.indices, 2 * draw.first_index, std::uint64_t{2} * draw.index_count, "index"),
                layout,
                draw.lowest,
                draw.highest,
                palette,
                file_.materials.empty() ? std::nullopt : std::optional<Index>(draw.material)};
  check_reuse(indices_drawn_ += draw.index_count, buffers_.indices.size() / 2);
  return call;
}

void MeshDecoder::add(const MeshRecord& mesh, const VertexLayout& layout, Pending& pending) {
  const std::size_t materials = file_.materials.size();
  if (materials > 0 && mesh.whole.material >= materials) {
    refuse({"references", fmt::format("a mesh uses material {}, but there are {}", mesh.whole.material, materials)});
  }
  const Palette* palette = layout.is_skinned() ? palette_of(mesh) : nullptr;
  const auto add_draw = [&](const DrawRecord& draw, std::string_view name, Object extras) {
    if (draw.index_count > 0) {
      pending.calls.push_back(call_for(draw, layout, palette));
      pending.pieces.push_back({name, std::nullopt, Primitive(), std::move(extras)});
    }
  };
  for (const Range& range : mesh.ranges) {
    add_draw(range.draw, range.name.text, extras_of(range, file_));
  }
  if (mesh.ranges.empty()) {
    add_draw(mesh.whole, "", {});
  }
}

std::vector<Piece> MeshDecoder::complete(Pending pending, const Scales& scales) {
  std::vector<Primitive> primitives = decode_draws(pending.calls, scales, tally_);
  for (auto&& [piece, primitive] : std::views::zip(pending.pieces, primitives)) {
    piece.primitive = std::move(primitive);
  }
  return std::move(pending.pieces);
}

Primitive MeshDecoder::decode(const DrawRecord& draw, const VertexLayout& layout, const Scales& scales) {
  return std::move(decode_draws(std::array{call_for(draw, layout, nullptr)}, scales, tally_).front());
}

std::vector<Piece> MeshDecoder::decode(const MeshRecord& mesh, const VertexLayout& layout, const Scales& scales) {
  Pending pending;
  add(mesh, layout, pending);
  return complete(std::move(pending), scales);
}

std::vector<Piece> MeshDecoder::decode(const Lod& lod, Strictness bounds, Diagnostics& diagnostics) {
  const Scales& scales = file_.scales;
  Pending pending;
  std::vector<Index> ends;
  for (const MeshRecord& mesh : lod) {
    const VertexLayout layout = layout_of(mesh.flags, mesh.stride, vertex_fields);
    if (layout.is_skinned() && file_.bones.empty()) {
      warn_unskinned(diagnostics, file_.game == Game::watch_dogs
                                      ? "the file has no skeleton"
                                      : "how this version binds vertices to bones is unknown");
    }
    add(mesh, layout, pending);
    ends.push_back(pending.pieces.size());
  }
  std::vector<Piece> pieces = complete(std::move(pending), scales);
  for (Index mesh = 0, piece = 0; mesh < lod.size(); ++mesh) {
    Box box;
    for (; piece < ends[mesh]; ++piece) {
      for (const glm::vec3& position : pieces[piece].primitive.positions) {
        box.add(position);
      }
    }
    report(check_bounds(box, lod[mesh].bounds.box, scales.tolerance()), bounds, diagnostics);
  }
  report(check_weights(tally()), Strictness::refuse, diagnostics);
  return pieces;
}

}  // namespace ripkit::ubisoft::moeg
