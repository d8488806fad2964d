#include "ubisoft/scene/moeg_geometry.hpp"

#include <ranges>

#include "ubisoft/scene/checks.hpp"
#include "ubisoft/scene/game_tree.hpp"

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

const Palette* palette_of(const MeshRecord& mesh, const File& file) {
  if (file.bones.empty()) {
    return nullptr;
  }
  return mesh.palette ? &item_of(file.palettes, *mesh.palette, "palette") : &file.bones_by_matrix;
}

}  // namespace

DrawCall PieceMaker::call_for(const DrawRecord& draw, const VertexLayout& layout, const Palette* palette) {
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

std::vector<Piece> PieceMaker::pieces_of(const MeshRecord& mesh, const VertexLayout& layout) {
  if (!file_.materials.empty()) {
    item_of(file_.materials, mesh.whole.material, "material");
  }
  const Palette* palette = layout.is_skinned() ? palette_of(mesh, file_) : nullptr;
  std::vector<Piece> pieces;
  for (const Range& range : mesh.ranges) {
    if (range.draw.index_count > 0) {
      pieces.emplace_back(call_for(range.draw, layout, palette), range.name.text, std::nullopt,
                          extras_of(range, file_));
    }
  }
  if (mesh.ranges.empty() && mesh.whole.index_count > 0) {
    pieces.emplace_back(call_for(mesh.whole, layout, palette));
  }
  return pieces;
}

std::vector<Piece> decode_lod(const File& file, const LodView& level, Diagnostics& diagnostics) {
  const bool is_first_game = file.game == Game::watch_dogs;
  PieceMaker maker(file, level.buffers);
  std::vector<Piece> pieces;
  std::vector<Index> ends;
  for (const MeshRecord& mesh : level.meshes) {
    const VertexLayout layout = layout_of(mesh.flags, mesh.stride, vertex_fields);
    if (layout.is_skinned() && file.bones.empty()) {
      warn_unskinned(diagnostics, is_first_game ? "the file has no skeleton"
                                                : "how this version binds vertices to bones is unknown");
    }
    pieces.append_range(std::views::as_rvalue(maker.pieces_of(mesh, layout)));
    ends.push_back(pieces.size());
  }
  decode_pieces(pieces, file.scales);
  // Mod tools for the first game leave stale bounds.
  const Strictness strictness = is_first_game ? Strictness::warn : Strictness::refuse;
  for (Index mesh = 0, piece = 0; mesh < ends.size(); ++mesh) {
    Box box;
    for (; piece < ends[mesh]; ++piece) {
      for (const glm::vec3& position : pieces[piece].primitive.positions) {
        box.add(position);
      }
    }
    report(check_bounds(box, level.meshes[mesh].bounds.box, file.scales.tolerance()), strictness, diagnostics);
  }
  report(check_weights(pieces), Strictness::refuse, diagnostics);
  return pieces;
}

DecodeLod link_geometry(const File& file, const LinkContext& context) {
  const Companions& companions = context.companions;
  if (const std::optional<Source> skel = companions.find(file.stem + ".skel", {""})) {
    const std::string name(skel->name());
    context.diagnostics.warn(Code::left_out, fmt::format("{} is not used: its layout is unknown", name), name);
  }
  const std::string_view stored_path = file.placement ? file.placement->mip_path : "";
  const std::string usual_name = file.stem + ".high.xbgmip";
  const Link mip(stored_path.empty() ? usual_name : stored_path,
                 find_in_tree(companions, stored_path).or_else([&] { return companions.find(usual_name, {""}); }),
                 describe_tree(companions));
  if (!file.placement) {
    return link_legion(file, mip);
  }
  return [&file, buffers = LodBuffers(file, *file.placement, mip)](Index lod, const BuildContext& build) {
    std::vector<Piece> pieces = decode_lod(file, buffers.open(lod, build.diagnostics), build.diagnostics);
    report(check_normals(pieces), Strictness::refuse, build.diagnostics);
    return pieces;
  };
}

}  // namespace ripkit::ubisoft::moeg
