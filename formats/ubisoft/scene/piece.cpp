#include "ubisoft/scene/piece.hpp"

#include <map>
#include <numeric>

#include "base/parallel.hpp"
#include "model/attributes.hpp"
#include "model/geometry.hpp"
#include "ubisoft/files/self_check.hpp"
#include "ubisoft/scene/tangents.hpp"

namespace ripkit::ubisoft {
namespace {

/// The stored vertices that a draw uses, read one field at a time.
struct Columns {
  const DrawCall& call;
  const std::vector<std::uint32_t>& used;

  template <typename Read>
  auto read(std::uint32_t offset, const Read& read_one) const {
    Reader vertices = call.vertices;
    std::vector<decltype(read_one(vertices))> values(used.size());
    for (Index i = 0; i < used.size(); ++i) {
      vertices.seek(std::uint64_t{used[i]} * call.layout.stride + offset);
      values[i] = read_one(vertices);
    }
    return values;
  }
};

void require_vertices(const DrawCall& call) {
  if (call.lowest > call.highest || (std::uint64_t{call.highest} + 1) * call.layout.stride > call.vertices.size()) {
    refuse("buffer", "vertices {} to {} of {} bytes each do not fit in the {} bytes at offset {:#x}", call.lowest,
           call.highest, call.layout.stride, call.vertices.size(), call.vertices.offset());
  }
}

std::vector<glm::vec3> decode_positions(const Columns& columns, const Scales& scales) {
  const auto scaled = [&](glm::vec3 raw) { return from_z_up(raw * scales.position_scale + scales.position_bias); };
  if (columns.call.layout.entries.front().field == Field::position_shorts) {
    return columns.read(0, [&](Reader& at) { return scaled({at.i16(), at.i16(), at.i16()}); });
  }
  return columns.read(0, [&](Reader& at) { return scales.scales_floats ? scaled(at.vec3()) : from_z_up(at.vec3()); });
}

std::vector<glm::vec2> decode_uvs(const Columns& columns, VertexLayout::Entry entry, const Scales& scales) {
  if (entry.field == Field::uv_floats) {
    return columns.read(entry.offset, [](Reader& at) { return at.vec2(); });
  }
  return columns.read(entry.offset,
                      [&](Reader& at) { return glm::vec2{at.i16(), at.i16()} * scales.uv_scale + scales.uv_bias; });
}

/// Four bytes, which consoles store in the same order: z, y, x and a spare one, or blue, green, red and alpha.
glm::vec4 read_swizzled(Reader& at) {
  const Bytes bytes = at.bytes(4);
  return {bytes[2], bytes[1], bytes[0], bytes[3]};
}

std::vector<glm::vec3> decode_directions(const Columns& columns, VertexLayout::Entry entry) {
  if (entry.field == Field::normal_floats) {
    return columns.read(entry.offset, [](Reader& at) { return from_z_up(at.vec3()); });
  }
  if (entry.field == Field::normal_ten_bits || entry.field == Field::tangent_ten_bits) {
    return columns.read(entry.offset, [](Reader& at) {
      const std::uint32_t word = at.u32();
      return from_z_up(glm::vec3(bits(word, 0, 10), bits(word, 10, 10), bits(word, 20, 10)) * (2.F / 1023) - 1.F);
    });
  }
  return columns.read(entry.offset,
                      [](Reader& at) { return from_z_up(glm::vec3(read_swizzled(at)) * (2.F / 255) - 1.F); });
}

/// Weights from 0 to 255, and palette slots in place of joints.
template <int Count>
Influences read_influences(Reader& at) {
  const Bytes bytes = at.bytes(2 * Count);
  Influences influences;
  for (int i = 0; i < Count; ++i) {
    influences.weights[i] = bytes[i];
    influences.joints[i] = bytes[Count + i];
  }
  return influences;
}

std::vector<Influences> decode_rigid_skin(const Columns& columns, const Palette& palette) {
  if (columns.call.layout.entries.front().field != Field::position_shorts) {
    fail(Code::unsupported, "where a rigid skin with float positions keeps its bones is unknown");
  }
  std::vector<Influences> set =
      columns.read(6, [](Reader& at) { return Influences{{at.u16(), 0, 0, 0}, {255, 0, 0, 0}}; });
  // Some files are said to keep the slot in the high byte.
  if (std::ranges::any_of(set, [&](const Influences& vertex) { return vertex.joints.x >= palette.size(); })) {
    for (Influences& vertex : set) {
      vertex.joints.x /= 256;
    }
  }
  return set;
}

std::uint16_t bone_of(std::uint16_t slot, const Palette& palette) {
  if (slot >= palette.size() || !palette[slot]) {
    refuse("palette", "a vertex is bound to slot {}, which names no bone", slot);
  }
  return *palette[slot];
}

/// Turns palette slots into bones, and gives the tally of vertices whose weights add up.
Tally resolve_slots(std::vector<std::vector<Influences>>& sets, const Palette& palette) {
  Tally whole_weights;
  for (Index vertex = 0; vertex < sets.front().size(); ++vertex) {
    float total = 0;
    for (std::vector<Influences>& set : sets) {
      Influences& influences = set[vertex];
      for (int i = 0; i < 4; ++i) {
        influences.joints[i] = influences.weights[i] > 0 ? bone_of(influences.joints[i], palette) : 0;
        total += influences.weights[i];
      }
    }
    // Each weight may have been rounded on its own.
    whole_weights.add(std::abs(total - 255) <= 4);
    if (total == 0) {
      sets.front()[vertex] = {{bone_of(0, palette), 0, 0, 0}, {1, 0, 0, 0}};
    }
  }
  return whole_weights;
}

void decode_skin(const Columns& columns, const Palette& palette, Piece& piece) {
  std::vector<std::vector<Influences>>& sets = piece.primitive.influence_sets;
  for (const VertexLayout::Entry& entry : columns.call.layout.entries) {
    if (entry.field == Field::four_weights) {
      sets.push_back(columns.read(entry.offset, [](Reader& at) { return read_influences<4>(at); }));
    } else if (entry.field == Field::two_weights) {
      sets.push_back(columns.read(entry.offset, [](Reader& at) { return read_influences<2>(at); }));
    } else if (entry.field == Field::rigid_skin && sets.empty()) {
      sets.push_back(decode_rigid_skin(columns, palette));
    }
  }
  if (!sets.empty()) {
    piece.whole_weights = resolve_slots(sets, palette);
  }
}

/// Gives the tally of those that were of unit length already.
Tally normalize(std::span<glm::vec3> normals) {
  Tally unit_normals;
  for (glm::vec3& normal : normals) {
    const float length = glm::length(normal);
    unit_normals.add(length >= 0.98F && length <= 1.02F);
    normal = length > 0.1F ? normal / length : glm::vec3(0);
  }
  return unit_normals;
}

void decode_surface(const Columns& columns, const Scales& scales, Piece& piece) {
  Primitive& primitive = piece.primitive;
  std::vector<glm::vec3> tangents;
  std::vector<glm::vec3> binormals;
  for (const VertexLayout::Entry& entry : columns.call.layout.entries) {
    switch (entry.field) {
      case Field::uv_floats:
      case Field::uv_shorts:
        primitive.uv_sets.push_back(decode_uvs(columns, entry, scales));
        break;
      case Field::normal_bytes:
      case Field::normal_ten_bits:
      case Field::normal_floats:
        primitive.normals = decode_directions(columns, entry);
        break;
      case Field::tangent_bytes:
      case Field::tangent_ten_bits:
        tangents = decode_directions(columns, entry);
        break;
      case Field::binormal_bytes:
        binormals = decode_directions(columns, entry);
        break;
      case Field::color:
        primitive.custom.push_back({std::string(stored_colors),
                                    columns.read(entry.offset, [](Reader& at) { return read_swizzled(at) / 255.F; })});
        break;
      default:
        break;
    }
  }
  piece.unit_normals = normalize(primitive.normals);
  Facing facing;
  facing.add(primitive);
  piece.facing_triangles = {primitive.normals.empty() ? 0 : primitive.indices.size() / 3, facing.opposed};
  primitive.tangents = tangents_with_handedness(primitive, tangents, std::move(binormals));
}

std::vector<std::uint32_t> read_indices(const DrawCall& call) {
  Reader stored = call.indices;
  std::vector<std::uint32_t> indices(stored.size() / 2);
  for (std::uint32_t& index : indices) {
    index = stored.u16();
    if (index < call.lowest || index > call.highest) {
      refuse("indices", "index {} at offset {:#x} is outside its draw's vertices, {} to {}", index, stored.offset() - 2,
             call.lowest, call.highest);
    }
  }
  return indices;
}

/// Numbers the vertices in the order of their first use, and gives their stored numbers.
std::vector<std::uint32_t> renumber(const DrawCall& call, std::span<std::uint32_t> indices) {
  const std::size_t span = std::size_t{call.highest} - call.lowest + 1;
  std::vector<std::uint32_t> used;
  used.reserve(std::min(indices.size(), span));
  const auto renumber_with = [&](auto new_numbers) {
    for (std::uint32_t& index : indices) {
      std::uint32_t& number = new_numbers[index - call.lowest];
      if (number == 0) {
        used.push_back(index);
        number = static_cast<std::uint32_t>(used.size());
      }
      index = number - 1;
    }
  };
  // A small draw in a large buffer must not pay for a table of all its vertices.
  if (constexpr std::size_t most_slots_per_index = 64; span <= most_slots_per_index * indices.size()) {
    renumber_with(std::vector<std::uint32_t>(span));
  } else {
    renumber_with(std::map<std::uint32_t, std::uint32_t>());
  }
  return used;
}

void decode_piece(Piece& piece, const Scales& scales) {
  const DrawCall& call = piece.call;
  require_vertices(call);
  piece.primitive = {.indices = read_indices(call), .material = call.material};
  const std::vector<std::uint32_t> used = renumber(call, piece.primitive.indices);
  reverse_winding(piece.primitive);
  const Columns columns{call, used};
  piece.primitive.positions = decode_positions(columns, scales);
  decode_surface(columns, scales, piece);
  if (call.palette != nullptr) {
    decode_skin(columns, *call.palette, piece);
  }
}

}  // namespace

std::vector<glm::vec3> read_positions(const DrawCall& call, const Scales& scales) {
  require_vertices(call);
  std::vector<std::uint32_t> all(std::size_t{call.highest} - call.lowest + 1);
  std::ranges::iota(all, call.lowest);
  return decode_positions({call, all}, scales);
}

void decode_pieces(std::span<Piece> pieces, const Scales& scales) {
  parallel_in_batches(
      pieces.size(), vertices_worth_a_thread, [&](Index i) { return pieces[i].call.indices.size() / 6; },
      [&](Index i) { decode_piece(pieces[i], scales); });
}

}  // namespace ripkit::ubisoft
