#include "juiced/files/d8g.hpp"

#include "juiced/files/fields.hpp"
#include "juiced/files/layouts.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint32_t most_groups = 16;

struct MeshForm {
  /// Six range floats, not two.
  bool reflection_ranges;
  Declaration declaration;
};

/// That of the release game, and then all else that a forum's widely copied table allows for.
constexpr std::array declarations{Declaration::counted, Declaration::unterminated, Declaration::zero_count,
                                  Declaration::uncounted, Declaration::xbox};

/// Each declaration comes first with six range floats, and then with two.
MeshForm form_number(std::size_t i) { return {i % 2 == 0, declarations.at(i / 2)}; }

/// Stops before the matrices, and gives their count.
std::uint32_t read_mesh(Reader& file, MeshForm form, MeshPart& mesh) {
  mesh.material_id = file.u32("material id");
  file.vec4("sphere centre");
  file.f32("sphere radius");
  mesh.range = {file.f32("near"), file.f32("far")};
  mesh.hidden = mesh.range.empty();
  if (form.reflection_ranges) {
    file.vec2("environment map range");
    file.vec2("road reflection range");
  }
  mesh.shape.vertices = read_vertex_block(file, form.declaration);
  if (mesh.shape.faces != Faces::line_strip) {
    mesh.shape.indices = read_indices(file);
  }
  return file.count(matrix_size, "node count");
}

/// The form that the mesh at `file` fits, or else the one that reads furthest into it.
MeshForm choose_form(const Reader& file, MeshPart mesh) {
  const auto read = [&](Reader& copy, std::size_t i) { read_mesh(copy, form_number(i), mesh); };
  return form_number(best_fit(file, 2 * declarations.size(), read).index);
}

/// Without `fixed`, the form is chosen mesh by mesh.
void read_group(Reader& file, std::optional<MeshForm> fixed, TrackLayer& layer, Outline outline) {
  file.describe_in(outline);
  const std::uint32_t primitive = file.u32("primitive");
  if (primitive < 1 || primitive > 3) {
    file.reject(Code::malformed, "expected primitive 1 (list), 2 (strip) or 3 (line strip), found {}", primitive);
  }
  const std::uint32_t count = file.count(1, "mesh count");
  outline.set("meshes", count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::string label = fmt::format("mesh {}", layer.meshes.size());
    const Outline entry = outline.child(label);
    file.describe_in(entry);
    MeshPart mesh;
    mesh.shape.faces = std::array{Faces::list, Faces::strip, Faces::line_strip}.at(primitive - 1);
    const MeshForm form = fixed ? *fixed : choose_form(file, mesh);
    const std::uint32_t nodes = within(label, [&] { return read_mesh(file, form, mesh); });
    for (std::uint32_t node = 0; node < nodes; ++node) {
      layer.matrices.push_back(read_matrix(file));
    }
    describe(mesh, entry);
    entry.set("instances", std::max(nodes, 1U));
    layer.meshes.push_back(std::move(mesh));
    layer.matrix_ends.push_back(layer.matrices.size());
  }
}

TrackLayer read_groups(Reader& file, std::optional<MeshForm> fixed, Outline outline) {
  TrackLayer layer{.form_by_mesh = !fixed};
  const std::uint32_t count = file.u32("group count");
  if (count > most_groups) {
    file.reject(Code::malformed, "expected a group count of at most {}, found {}", most_groups, count);
  }
  for (std::uint32_t i = 0; i < count && !layer.lacks_second_group; ++i) {
    read_group(file, fixed, layer, outline.child(fmt::format("group {}", i)));
    // The forum takes the first word for a vertex type, of which 2 is the usual one.
    layer.lacks_second_group = count == 2 && i == 0 && file.at_end();
  }
  return layer;
}

}  // namespace

TrackLayer read_d8g(const Blob& bytes, Diagnostics& diagnostics, Outline outline) {
  if (bytes.size() == 0) {
    return {};
  }
  TrackLayer layer;
  const auto with = [&](std::optional<MeshForm> fixed) {
    return [&layer, fixed](Reader& file, Outline own) { layer = read_groups(file, fixed, own); };
  };
  const std::array<Layout, 3> layouts{{{"six range floats", with(MeshForm{true, Declaration::counted})},
                                       {"two range floats", with(MeshForm{false, Declaration::counted})},
                                       {"ranges and declaration decided mesh by mesh", with(std::nullopt)}}};
  read_first_fit(bytes.bytes(), layouts, outline);
  check_indices(layer.meshes, "mesh");
  if (layer.lacks_second_group) {
    diagnostics.warn(Code::repaired,
                     "the first word promises 2 groups, but the file ends after one; it may be cut off");
  }
  if (layer.form_by_mesh) {
    diagnostics.warn(Code::unconfirmed, "fits only a layout that the release PC game does not read");
  }
  layer.bytes = bytes;
  return layer;
}

}  // namespace ripkit::juiced
