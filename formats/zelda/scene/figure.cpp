#include "zelda/scene/figure.hpp"

#include <ranges>
#include <utility>

#include "model/geometry.hpp"
#include "ripkit/families/zelda.hpp"
#include "zelda/scene/staging.hpp"

namespace ripkit::zelda {
namespace {

constexpr unsigned limb_matrix_segment = 0x0D;
constexpr unsigned skin_vertex_segment = 8;

/// The four heaviest, which is all that most viewers take.
Influences heaviest_influences(const SkinMesh::Group& group) {
  std::map<std::uint8_t, float> by_limb;
  for (const SkinMesh::Influence& influence : group.influences) {
    by_limb[influence.limb] += influence.weight;
  }
  std::vector<std::pair<std::uint8_t, float>> weights(std::from_range, by_limb);
  std::ranges::stable_sort(weights, std::greater(), [](const auto& entry) { return entry.second; });
  Influences kept{.joints = {group.main_limb, 0, 0, 0}, .weights = {1, 0, 0, 0}};
  for (int i = 0; i < 4 && std::cmp_less(i, weights.size()) && weights[i].second > 0; ++i) {
    std::tie(kept.joints[i], kept.weights[i]) = weights[i];
  }
  return kept;
}

/// Writes the vertices of a group as the game does for each frame, with `joint` in their spare field.
void pose_skin_group(const SkinMesh::Group& group, std::span<const glm::mat4> limbs, int joint, Buffer& records) {
  glm::vec3 sum(0);
  for (const SkinMesh::Influence& influence : group.influences) {
    sum += influence.weight * glm::vec3(limbs[influence.limb] * glm::vec4(influence.position, 1));
  }
  if (glm::clamp(sum, -32767.F, 32767.F) != sum) {
    fail(Code::malformed, "a vertex of a skin limb overflows the hardware's numbers");
  }
  const glm::ivec3 position(glm::round(sum));
  for (const SkinMesh::Vertex& vertex : group.vertices) {
    const glm::ivec3 normal(unit_or(glm::mat3(limbs[group.main_limb]) * glm::vec3(vertex.normal), {}) * 127.F);
    std::size_t at = vertex.index * n64::vertex_size;
    for (const int half : {position.x, position.y, position.z, joint, int{vertex.st.x}, int{vertex.st.y}}) {
      records[at++] = static_cast<std::uint8_t>(half >> 8);
      records[at++] = static_cast<std::uint8_t>(half);
    }
    for (const int byte : {normal.x, normal.y, normal.z, int{vertex.alpha}}) {
      records[at++] = static_cast<std::uint8_t>(byte);
    }
  }
}

class FigurePainter {
 public:
  FigurePainter(const Figure& figure, ObjectShelf& shelf, FigureDrawing& drawing, Diagnostics& diagnostics,
                Outline listing)
      : figure_(figure),
        drawing_(drawing),
        rig_{.model = figure.matrix, .segment = limb_matrix_segment},
        interpreter_(n64::Segments([&figure, &shelf](unsigned segment) { return supply(figure, shelf, segment); }),
                     drawing.resources, diagnostics, listing) {}

  static n64::Location supply(const Figure& figure, ObjectShelf& shelf, unsigned segment) {
    if (segment == figure.object->file.segment) {
      return figure.object->file.location();
    }
    const n64::Location stand_in = shelf.segment(segment);
    return stand_in.bytes.empty() ? figure.segments[segment] : stand_in;
  }

  void paint() && {
    std::vector<n64::Command> state = default_staging().preludes.front();
    state.push_back(n64::command(n64::Op::primitive_color, 0xFFFFFFFF));
    state.push_back(n64::command(n64::Op::environment_color, 0xFFFFFFFF));
    state.append_range(figure_.state);
    for (const n64::Command command : state) {
      interpreter_.execute(command);
    }
    interpreter_.move_to(rig_, 0);
    for (const Figure::Call& call : figure_.lists) {
      run(call);
    }
    if (figure_.skeleton != nullptr) {
      paint_limbs(*figure_.skeleton);
    }
    drawing_.batches = std::move(interpreter_).finish();
  }

 private:
  void run(const Figure::Call& call) {
    const File& file = call.object->file;
    interpreter_.bind(file.segment, file.location());
    interpreter_.run(call.list);
    interpreter_.bind(file.segment, {});
  }

  void paint_limbs(const Skeleton& skeleton) {
    std::vector<Figure::Call> calls;
    for (const Limb& limb : skeleton.limbs) {
      drawing_.influences.push_back({{calls.size(), 0, 0, 0}, {1, 0, 0, 0}});
      calls.push_back({figure_.skeleton_object, limb.lists.at(figure_.lod)});
    }
    for (const Figure::LimbCall& other : figure_.limb_lists) {
      calls[other.limb] = other.adds ? calls[other.limb] : other.call;
    }
    rig_.joints = limb_matrices(skeleton, figure_.pose);
    // Only limbs with a list get a matrix, and a list may name that of a limb that is drawn later.
    rig_.slots.assign_range(skeleton.order | std::views::filter([&](std::uint8_t i) { return calls[i].list != 0; }));
    for (const std::uint8_t limb : skeleton.order) {
      if (calls[limb].list != 0) {
        interpreter_.move_to(rig_, limb);
        run(calls[limb]);
      } else if (skeleton.limbs[limb].skin != 0) {
        paint_skin(read_skin_mesh(figure_.skeleton_object->file, skeleton.limbs[limb].skin, skeleton.limbs.size()));
      }
      for (const Figure::LimbCall& other : figure_.limb_lists) {
        if (other.adds && other.limb == limb) {
          interpreter_.move_to(rig_, limb);
          run(other.call);
        }
      }
    }
  }

  void paint_skin(const SkinMesh& mesh) {
    check_limit(drawing_.influences.size() - rig_.joints.size() + mesh.groups.size(), limits::oot_skin_records,
                "groups of vertices in skin limbs");
    check_limit(skin_vertex_count_ += mesh.vertex_count, limits::oot_skin_records, "vertices in skin limbs");
    Buffer& records = skin_vertices_.emplace_back(mesh.vertex_count * n64::vertex_size);
    for (const SkinMesh::Group& group : mesh.groups) {
      pose_skin_group(group, rig_.joints, static_cast<int>(drawing_.influences.size()), records);
      drawing_.influences.push_back(heaviest_influences(group));
    }
    drawing_.skin_extents.append_range(mesh.extents);
    interpreter_.bind(skin_vertex_segment, {records, "skin"});
    interpreter_.move_to(rig_, n64::Rig::own_joints);
    run({figure_.skeleton_object, mesh.list});
    interpreter_.bind(skin_vertex_segment, {});
  }

  const Figure& figure_;
  FigureDrawing& drawing_;
  n64::Rig rig_;
  /// The interpreter may remember any bytes that it was shown, so they are all kept.
  std::vector<Buffer> skin_vertices_;
  std::size_t skin_vertex_count_ = 0;
  n64::Interpreter interpreter_;
};

/// False if the figure needs no eye, or none is found.
bool bind_guessed_eye(Figure& figure, const FigureDrawing& trial, Diagnostics& diagnostics) {
  const n64::Accesses& accesses = trial.resources.accesses;
  const auto loaded = accesses.loaded.find(eye_segment << 24U);
  if (!accesses.gaps.contains({n64::Gap::Kind::texture, eye_segment}) || loaded == accesses.loaded.end() ||
      !figure.segments[eye_segment].bytes.empty()) {
    return false;
  }
  const std::optional<std::size_t> eye = figure.object->find_unused_frames(loaded->second, trial.skin_extents);
  if (eye) {
    figure.segments[eye_segment] = figure.object->file.location().after(*eye);
    diagnostics.note(
        Code::default_used,
        fmt::format("segment 8: the game picks this texture as it runs; the one at {} is a guess", hex(*eye)));
  }
  return eye.has_value();
}

void report_figure_gaps(const Figure& figure, ObjectShelf& shelf, const n64::Accesses& accesses,
                        Diagnostics& diagnostics) {
  for (const n64::Gap& gap : accesses.gaps) {
    const bool is_segment = gap.segment < n64::segment_count;
    const bool is_filled = is_segment && !FigurePainter::supply(figure, shelf, gap.segment).bytes.empty();
    // What code binds as lists and matrices scrolls, tints, culls or turns to the camera. At rest it changes nothing.
    const bool is_for_code = is_segment && (gap.segment >= eye_segment || gap.segment == 1);
    if (!is_filled && is_for_code && (gap.kind == n64::Gap::Kind::list || gap.kind == n64::Gap::Kind::matrix)) {
      continue;
    }
    const std::string why = !is_segment ? "the address is one in the console's memory"
                            : is_filled ? "they lie past the end of its file"
                                        : shelf.explain_empty(gap.segment);
    diagnostics.warn(is_filled ? Code::truncated : Code::missing_companion,
                     fmt::format("segment {:X}: {}: {}", gap.segment, gap.outcome(), why));
  }
  accesses.report_unknown_formats(diagnostics);
}

/// Models differ in size by a factor of a thousand, so the lift follows the size, up to that of a level's decals.
float decal_lift_for(const std::vector<n64::Batch>& batches, float metres_per_own_unit) {
  constexpr float share_of_size = 0.002F;
  constexpr float most_metres = 0.5F * metres_per_unit;
  Box box;
  for (const n64::Batch& batch : batches) {
    for (const n64::Vertex& vertex : batch.vertices) {
      box.add(vertex.position);
    }
  }
  return std::min(glm::distance(box.min, box.max) * share_of_size, most_metres / metres_per_own_unit);
}

std::vector<Influences> influences_of(const n64::Batch& batch, const std::vector<Influences>& by_joint) {
  std::vector<Influences> influences(batch.vertices.size());
  // A skin limb's list may also load vertices from the file, whose spare field means nothing.
  std::ranges::transform(batch.vertices, influences.begin(), [&](const n64::Vertex& vertex) {
    return by_joint[vertex.joint < by_joint.size() ? vertex.joint : 0];
  });
  return influences;
}

}  // namespace

FigureDrawing draw_figure(Figure figure, ObjectShelf& shelf, const n64::DrawLimits& limits, Diagnostics& diagnostics,
                          Outline listing) {
  Diagnostics messages;
  const auto draw = [&](Outline outline) {
    FigureDrawing drawing{n64::DrawResources{limits}};
    messages = {};
    FigurePainter(figure, shelf, drawing, messages, outline).paint();
    return drawing;
  };
  // How large an eye is shows only once the lists have run. It does not change which commands they run.
  FigureDrawing drawing = draw(listing);
  if (bind_guessed_eye(figure, drawing, diagnostics)) {
    drawing = draw({});
  }
  diagnostics.merge(messages);
  report_figure_gaps(figure, shelf, drawing.resources.accesses, diagnostics);
  return drawing;
}

Mesh mesh_of(std::string name, FigureDrawing& drawing, const FigureFinish& finish, Diagnostics& diagnostics) {
  const bool has_decals = std::ranges::any_of(drawing.batches, [](const auto& batch) { return batch.surface.decal; });
  if (has_decals) {
    diagnostics.mark_applied("--no-decal-lift");
  }
  const n64::Placement placement{finish.metres_per_unit, has_decals && finish.lifts_decals
                                                             ? decal_lift_for(drawing.batches, finish.metres_per_unit)
                                                             : 0};
  Mesh mesh{std::move(name)};
  for (n64::Batch& batch : drawing.batches) {
    std::vector<std::vector<Influences>> influence_sets;
    if (finish.is_skinned) {
      influence_sets.push_back(influences_of(batch, drawing.influences));
    }
    const n64::SurfaceShading& shading = finish.materials.shading_of(batch.surface);
    Primitive primitive = n64::primitive_of(std::move(batch), shading, finish.lighting, placement);
    primitive.influence_sets = std::move(influence_sets);
    if (std::ranges::all_of(primitive.colors, [](const glm::vec4& color) { return color == glm::vec4(1); })) {
      primitive.colors.clear();
    }
    mesh.primitives.push_back(std::move(primitive));
  }
  return mesh;
}

}  // namespace ripkit::zelda
