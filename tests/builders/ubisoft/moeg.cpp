#include "builders/ubisoft/files.hpp"

namespace ripkit::build::ubisoft {
namespace {

void put_name(Writer& file, std::string_view text) { put_moeg_string(file.align(4).u32(hash_of(text)), text); }

/// One item in every list.
void put_cloth(Writer& file) {
  file.zeros(15 * 4).u8(1);
  for (const Index floats : {1, 7, 7, 6}) {
    put_name(file.align(4).u32(1), "collider");
    file.align(16).bytes(Buffer(64 + 4 * floats, 0x3F));
  }
  for (const Index floats : {4, 6, 8}) {
    put_name(file.u32(1), "limit");
    file.align(2).u16(1).align(4).bytes(Buffer(4 * floats, 0x3F));
  }
  put_name(file.u32(1), "particle");
  file.align(4).f32(1).u8(1).align(2).u16(1).f32(1).f32(1);
  put_name(file.u32(1), "parent");
  for (const Index size : {6, 2, 6}) {
    file.align(4).u32(1).bytes(Buffer(size, 1));
  }
  file.u16(1).u8(1).align(4);
}

/// Where a part lies in the buffers of its level.
struct Span {
  std::size_t vertex_offset, first_index, index_count, lowest, vertex_count;
};

struct Buffers {
  Writer vertices;
  Writer indices;
  std::vector<Span> spans;
};

class MoegWriter {
 public:
  MoegWriter(const Figure& figure, const MoegStyle& style) : figure_(figure), style_(style) {
    for (const std::vector<Part>& lod : figure.lods) {
      buffers_.push_back(buffers_of(lod));
    }
  }

  Buffer model() {
    put_header();
    put_materials();
    put_rig();
    put_physics();
    for (Index lod = 0; lod < figure_.lods.size(); ++lod) {
      put_records(figure_.lods[lod], buffers_[lod]);
    }
    if (style_.placement == Placement::packed) {
      put_packed();
    } else {
      put_buffer_section();
    }
    return file_.data();
  }

  Buffer mip() {
    file_.text("PIMG").u32(1).u32(0);
    put_buffers(0, style_.lods_in_mip);
    return file_.data();
  }

 private:
  bool is(WatchDogs game) const { return style_.game == game; }

  Buffers buffers_of(const std::vector<Part>& lod) const {
    VertexStyle vertex_style = style_.vertices;
    vertex_style.further_influences = 2;
    Buffers buffers;
    std::size_t lowest = 0;
    for (const Part& part : lod) {
      buffers.spans.push_back({style_.one_mesh ? 0 : buffers.vertices.size(), buffers.indices.size() / 2,
                               part.shape.indices.size(), lowest, part.shape.positions.size()});
      put_vertices(buffers.vertices, part.shape, figure_.bones.size(), vertex_style);
      put_indices(buffers.indices, part.shape, lowest);
      lowest += style_.one_mesh ? part.shape.positions.size() : 0;
    }
    return buffers;
  }

  void put_header() {
    file_.text("MOEG").u16(std::array{97, 137, 149}.at(static_cast<Index>(style_.game)));
    file_.u16(is(WatchDogs::one) ? 50 : 70).zeros(16).u32(figure_.lods.size());
    if (is(WatchDogs::one)) {
      file_.zeros(8);
    } else {
      file_.u32(1).u32(2).zeros(2 * 32);
    }
    file_.f32(0).f32(position_scale).f32(1).f32(uv_bias).f32(uv_scale).zeros(14 * 4).u32(figure_.lods.size());
    file_.bytes(Buffer(4 * figure_.lods.size(), 0x41)).f32(100).u32(0).u32(figure_.lods.size());
    file_.bytes(Buffer(style_.vehicle ? 28 : 0, 0x3F));
  }

  void put_materials() {
    file_.u32(figure_.materials.size());
    for (const MaterialName& material : figure_.materials) {
      if (is(WatchDogs::one)) {
        put_moeg_string(file_.align(4).u32(1), material.path);
      } else {
        put_moeg_string(file_.align(8).u64(0xA000'0000'0000'0001), material.path);
        put_name(file_, "wd2generic");
      }
    }
    file_.align(4).u32(figure_.materials.size());
    for (Index i = figure_.materials.size(); i-- > 0;) {
      put_name(file_, figure_.materials[i].name);
      file_.align(4).u32(i);
    }
    put_name(file_.u32(1), "default");
    file_.align(4);
  }

  /// Bone i has matrix i + 1, and the last has matrix 0.
  void put_rig() {
    const std::size_t count = figure_.bones.size();
    if (is(WatchDogs::one)) {
      file_.u32(1).u32(count);
      for (Index slot = 0; slot < count; ++slot) {
        file_.u16((count - slot) % count);
      }
    } else {
      file_.u16(3).u16(style_.unknown_blocks ? 77 : 1).bytes(Buffer(3 * 18, 7));
    }
    file_.align(4).u32(count > 0 ? 1 : 0);
    if (count > 0) {
      file_.u32(count);
    }
    for (Index i = 0; i < count; ++i) {
      const Bone& bone = figure_.bones[i];
      put_rotation(file_.u32(100).put(to_z_up(bone.transform.translation)), bone.transform.rotation);
      put_name(file_.u16(bone.parent.value_or(-1)).u16((i + 1) % count).zeros(is(WatchDogs::one) ? 0 : 12), bone.name);
      file_.align(4);
    }
    if (count > 0 || style_.other_reading || !is(WatchDogs::one)) {
      file_.u32(0).u32(count);
    }
    for (Index i = 0; i < count; ++i) {
      put_inverse_bind(file_.align(16), figure_, (i + count - 1) % count);
    }
  }

  void put_physics() {
    if (!style_.physics) {
      file_.zeros(12);
      return;
    }
    if (is(WatchDogs::one)) {
      file_.u32(1);
    }
    put_cloth(file_.u32(5).text("havok").align(4).u32(1));
    file_.u32(2).u16(0).u8(2).align(4).f32(1).f32(1).u16(0).u8(6).align(4).bytes(Buffer(5 * 4, 0x3F));
  }

  void put_draw(const Span& span) {
    file_.u32(span.vertex_offset).zeros(is(WatchDogs::legion) ? 8 : 0);
    file_.u32(span.index_count / 3).u32(span.index_count).u32(span.first_index);
    file_.u16(span.vertex_count).u16(span.lowest).u16(span.lowest + span.vertex_count - 1).u16(0);
  }

  void put_format(const Primitive& shape) {
    const bool floats = style_.vertices.position == VertexStyle::Position::floats;
    const bool rigid = style_.vertices.rigid_factor != 0;
    const std::size_t sets = rigid ? 0 : shape.influence_sets.size();
    file_.u16((floats ? 0x81 : 0x82) | std::array{0, 0x8, 0x1008, 0x3008}.at(shape.uv_sets.size()) |
              std::array{rigid ? 0x40 : 0, 0x10, 0x30}.at(sets) | (shape.colors.empty() ? 0 : 0x100) |
              (shape.tangents.empty() ? 0 : 0x600));
    file_.u32((floats ? 16 : 12) + 4 * shape.uv_sets.size() + std::array{0, 8, 12}.at(sets) +
              (shape.colors.empty() ? 0 : 4) + (shape.tangents.empty() ? 0 : 8));
  }

  void put_mesh(std::span<const Part> parts, std::span<const Span> spans) {
    Box box;
    Span whole{spans[0].vertex_offset, spans[0].first_index};
    for (Index i = 0; i < parts.size(); ++i) {
      box.add(stored_box(parts[i].shape).min);
      box.add(stored_box(parts[i].shape).max);
      whole.index_count += spans[i].index_count;
      whole.vertex_count += spans[i].vertex_count;
    }
    put_bounds(file_, box);
    file_.u32(0).u16(parts[0].material);
    put_format(parts[0].shape);
    file_.zeros(is(WatchDogs::two) ? 0 : 4);
    put_draw(whole);
    const bool later_count = is(WatchDogs::two) && style_.other_reading;
    file_.u32(later_count ? 99 : parts.size()).u32(later_count ? parts.size() : 1).u32(0);
    for (Index i = 0; i < parts.size(); ++i) {
      put_draw(spans[i]);
      put_bounds(file_, stored_box(parts[i].shape));
      put_name(file_, parts[i].name);
      file_.align(2).u16(0).u16(0xFFFF).align(4);
    }
  }

  void put_records(std::span<const Part> lod, const Buffers& buffers) {
    const std::size_t ranges = style_.one_mesh ? lod.size() : 1;
    file_.u32(lod.size() / ranges);
    for (Index i = 0; i < lod.size(); i += ranges) {
      put_mesh(lod.subspan(i, ranges), std::span(buffers.spans).subspan(i, ranges));
    }
  }

  void put_buffers(Index first, Index end) {
    file_.u32(end - first);
    for (Index lod = first; lod < end; ++lod) {
      std::array blocks{&buffers_[lod].vertices, &buffers_[lod].indices};
      if (style_.placement == Placement::indices_first) {
        std::swap(blocks[0], blocks[1]);
      }
      file_.zeros(is(WatchDogs::one) ? 0 : 2);
      for (const Writer* block : blocks) {
        file_.align(4).u32(block->size()).bytes(block->data());
      }
    }
  }

  void put_buffer_section() {
    if (!is(WatchDogs::one)) {
      file_.u32(style_.unknown_blocks ? 9 : 0).bytes(style_.unknown_blocks ? Buffer(52, 5) : Buffer(4));
    }
    file_.u32(style_.lods_in_mip);
    put_buffers(style_.lods_in_mip, figure_.lods.size());
    file_.align(4).u32(style_.mip_path.empty() ? 0 : 1);
    if (!style_.mip_path.empty()) {
      put_moeg_string(file_.zeros(12), style_.mip_path);
    }
    file_.align(4).u32(0);
  }

  void put_packed() {
    file_.u32(figure_.lods.size()).zeros(28);
    for (const auto block : {&Buffers::indices, &Buffers::vertices}) {
      for (const Buffers& buffers : buffers_) {
        file_.bytes((buffers.*block).data());
      }
    }
  }

  const Figure& figure_;
  const MoegStyle& style_;
  std::vector<Buffers> buffers_;
  Writer file_;
};

}  // namespace

void put_moeg_string(Writer& file, std::string_view text) { file.align(4).u32(text.size() + 1).text(text).u8(0); }

Buffer moeg_of(const Figure& figure, const MoegStyle& style) { return MoegWriter(figure, style).model(); }
Buffer xbgmip_of(const Figure& figure, const MoegStyle& style) { return MoegWriter(figure, style).mip(); }

}  // namespace ripkit::build::ubisoft
