#include "builders/ubisoft/files.hpp"

namespace ripkit::build::ubisoft {
namespace {

/// Chunks are written in place, because vertices are aligned from the start of the file.
class Container {
 public:
  Container(unsigned major, unsigned minor, std::endian order) : file_(order) {
    file_.text("HSEM").u8(major).u8(0).u8(minor).u8(0).zeros(24);
  }

  void chunk(std::string_view tag, const std::function<void(Writer&)>& payload,
             const std::function<void()>& sub_chunk = nullptr) {
    const std::size_t start = file_.size();
    file_.u32(tag[0] | tag[1] << 8U | tag[2] << 16U | tag[3] << 24U).u32(1).zeros(8).u32(sub_chunk ? 1 : 0);
    if (sub_chunk) {
      sub_chunk();
      --count_;
    }
    const std::size_t payload_start = file_.size();
    payload(file_);
    file_.patch_u32(start + 8, file_.size() - start).patch_u32(start + 12, file_.size() - payload_start);
    ++count_;
  }

  Buffer finish() { return file_.patch_u32(20, file_.size() - 12).patch_u32(28, count_).data(); }

 private:
  Writer file_;
  std::size_t count_ = 0;
};

class HsemWriter {
 public:
  HsemWriter(const Figure& figure, const HsemStyle& style) : figure_(figure), style_(style) {
    for (const std::vector<Part>& lod : figure.lods) {
      for (const Part& part : lod) {
        parts_.push_back(&part);
      }
    }
  }

  Buffer write() const {
    constexpr std::array<glm::uvec2, 5> versions{{{42, 6}, {52, 3}, {55, 6}, {58, 6}, {71, 13}}};
    const glm::uvec2 version = versions.at(static_cast<Index>(style_.game));
    Container file(version.x, version.y, style_.order);
    file.chunk("LTMR", [&](Writer& out) { put_materials(out); });
    if (!style_.embedded_material.empty()) {
      file.chunk("LTMD", [&](Writer& out) { out.bytes(style_.embedded_material); });
    }
    file.chunk("EDON", [&](Writer& out) { put_nodes(out); });
    if (is_skinned(figure_)) {
      file.chunk("MB2O", [&](Writer& out) { put_matrices(out); });
    }
    file.chunk("DIKS", [&](Writer& out) { put_placements(out); });
    const auto clusters = [&] { file.chunk("SULC", [&](Writer& out) { put_clusters(out); }); };
    const auto part_names = [&](Writer& out) { put_part_names(out); };
    file.chunk("DNKS", part_names, clusters);
    file.chunk("SDOL", [&](Writer& out) { put_lods(out); });
    file.chunk("XOBB", [&](Writer& out) { put_box(out); });
    file.chunk("PMCP", [](Writer& out) { out.f32(0).f32(position_scale); });
    file.chunk("PMCU", [](Writer& out) { out.f32(uv_bias).f32(uv_scale); });
    return file.finish();
  }

 private:
  bool is(FarCry game) const { return style_.game == game; }

  std::uint32_t flags_of(const Primitive& shape) const {
    return (style_.position == VertexStyle::Position::shorts ? 0x42 : 0x41) |
           std::array{0, 0x8, 0x808, 0x1808}.at(shape.uv_sets.size()) |
           std::array{0, 0x10, 0x30}.at(shape.influence_sets.size()) | (shape.colors.empty() ? 0 : 0x80) |
           (shape.tangents.empty() ? 0 : (is(FarCry::five) ? 0x400 : 0x300));
  }

  void put_materials(Writer& out) const {
    out.u32(figure_.materials.size()).zeros(is(FarCry::five) ? 0 : 4);
    for (const MaterialName& material : figure_.materials) {
      put_hsem_string(out, material.path);
      if (!is(FarCry::two)) {
        put_hsem_string(out, material.name);
      }
    }
  }

  void put_nodes(Writer& out) const {
    out.u32(figure_.bones.size());
    for (Index i = 0; i < figure_.bones.size(); ++i) {
      const Bone& bone = figure_.bones[i];
      out.u32(hash_of(bone.name)).u32(-1).u32(-1).u32(bone.parent.value_or(-1));
      put_rotation(out, bone.transform.rotation);
      out.put(to_z_up(bone.transform.translation)).put(glm::abs(to_z_up(bone.transform.scale)));
      out.u32(is_skinned(figure_) ? (i + 1) % figure_.bones.size() : -1).f32(1).u32(0);
      put_hsem_string(out, bone.name);
    }
  }

  void put_matrices(Writer& out) const {
    const std::size_t count = figure_.bones.size();
    out.u32(count);
    for (Index i = 0; i < count; ++i) {
      put_inverse_bind(out, figure_, (i + count - 1) % count);
    }
  }

  void put_placements(Writer& out) const {
    out.u32(parts_.size());
    for (Index i = 0; i < parts_.size(); ++i) {
      out.u32(hash_of(parts_[i]->name)).u32(parts_[i]->bone.value_or(0xFFFF) << 16U | i).zeros(is(FarCry::two) ? 0 : 4);
    }
  }

  void put_clusters(Writer& out) const {
    for (const Part* part : parts_) {
      const Primitive& shape = part->shape;
      out.u32(1).u16(part->material).u16(shape.indices.size() / 3);
      if (!is(FarCry::five)) {
        out.u16(shape.indices.size() / 3);
      }
      out.u16(shape.indices.size()).u16(0).u16(shape.positions.size()).u16(flags_of(shape));
      const std::size_t bones = shape.influence_sets.empty() ? 0 : figure_.bones.size();
      for (Index slot = 0; slot < (is(FarCry::five) ? 256 : 48); ++slot) {
        out.u16(slot < bones ? bones - 1 - slot : -1);
      }
      out.zeros(is(FarCry::five) ? 524 : (is(FarCry::two) ? 0 : 64));
    }
  }

  void put_part_names(Writer& out) const {
    out.u32(parts_.size());
    for (const Part* part : parts_) {
      put_bounds(out.f32(10), stored_box(part->shape));
      put_hsem_string(out.zeros(8), part->name);
    }
  }

  void put_lods(Writer& out) const {
    out.u32(figure_.lods.size());
    if (is(FarCry::five)) {
      out.u32(parts_.size());
    }
    std::size_t part = 0;
    for (const std::vector<Part>& lod : figure_.lods) {
      put_lod(out, lod, part);
      part += lod.size();
    }
  }

  /// Each part has a buffer of its own.
  void put_lod(Writer& out, const std::vector<Part>& lod, std::size_t first_part) const {
    Writer vertices(style_.order);
    Writer indices(style_.order);
    Writer draws(style_.order);
    out.f32(10).u32(lod.size());
    for (Index i = 0; i < lod.size(); ++i) {
      const Primitive& shape = lod[i].shape;
      const std::size_t offset = vertices.size();
      const std::size_t count = shape.positions.size();
      draws.u32(i).u32(first_part + i).u32(0).u32(indices.size() / 2).u32(count - 1);
      draws.zeros(is(FarCry::five) ? 0 : (is(FarCry::primal) ? 4 : 8));
      put_vertices(vertices, shape, figure_.bones.size(), {style_.position, is(FarCry::five)});
      put_indices(indices, shape, 0);
      out.u32(flags_of(shape)).u32((vertices.size() - offset) / count).u32(count).u32(offset);
    }
    out.u32(lod.size()).bytes(draws.data());
    out.u32(vertices.size()).align(16).bytes(vertices.data());
    out.u32(indices.size() / 2).align(16).bytes(indices.data());
  }

  void put_box(Writer& out) const {
    Box all;
    for (const Part* part : parts_) {
      const Box box = stored_box(part->shape, part->bone ? world_of(figure_, *part->bone) : glm::mat4(1));
      all.add(box.min);
      all.add(box.max);
    }
    out.put(all.min).put(all.max);
  }

  const Figure& figure_;
  const HsemStyle& style_;
  std::vector<const Part*> parts_;
};

}  // namespace

void put_hsem_string(Writer& file, std::string_view text) { file.u32(text.size()).text(text).u8(0); }

Buffer hsem_of(const Figure& figure, const HsemStyle& style) { return HsemWriter(figure, style).write(); }

Buffer xbm_of(Bytes payload) {
  Container file(42, 6, std::endian::little);
  file.chunk("LTMD", [&](Writer& out) { out.bytes(payload); });
  return file.finish();
}

}  // namespace ripkit::build::ubisoft
