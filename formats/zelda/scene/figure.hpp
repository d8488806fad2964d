// Runs the lists of an object as an actor's code would.
#pragma once

#include "hardware/n64/primitives.hpp"
#include "zelda/scene/object_shelf.hpp"
#include "zelda/scene/rigging.hpp"

namespace ripkit::zelda {

inline constexpr unsigned eye_segment = 8;

/// What to draw, and all that code supplies for it. The objects must outlive it.
struct Figure {
  /// `object` is bound to its segment while the list runs.
  struct Call {
    const ObjectFile* object;
    Address list;
  };

  struct LimbCall {
    std::size_t limb;
    Call call;
    /// Otherwise it takes the place of the limb's own list.
    bool adds;
  };

  const ObjectFile* object = nullptr;
  glm::mat4 matrix{1};
  /// What runs after the default state, in which the primitive and environment colours are white.
  std::vector<n64::Command> state;
  std::array<n64::Location, n64::segment_count> segments;
  /// Own the lists that some of `segments` point at.
  std::vector<Blob> segment_lists;

  std::vector<Call> lists;

  /// Null if there are only `lists`.
  const Skeleton* skeleton = nullptr;
  const ObjectFile* skeleton_object = nullptr;
  LimbPoses pose;
  std::size_t lod = 0;
  std::vector<LimbCall> limb_lists;
};

/// The triangles of a figure, in its pose.
struct FigureDrawing {
  n64::DrawResources resources;
  std::vector<n64::Batch> batches;
  /// By n64::Vertex::joint: each limb alone, and then the blends of skin limbs.
  std::vector<Influences> influences;
  /// The records of skin limbs.
  std::vector<Extent> skin_extents;
};

/// Warns of what the lists ask for and do not get. A verbose `listing` gets their commands.
FigureDrawing draw_figure(Figure figure, ObjectShelf& shelf, const n64::DrawLimits& limits, Diagnostics& diagnostics,
                          Outline listing = {});

/// How a drawing becomes a mesh.
struct FigureFinish {
  n64::MaterialLibrary& materials;
  std::optional<n64::Lighting> lighting;
  float metres_per_unit;
  bool lifts_decals;
  bool is_skinned = false;
};

/// Moves the batches into a mesh.
Mesh mesh_of(std::string name, FigureDrawing& drawing, const FigureFinish& finish, Diagnostics& diagnostics);

}  // namespace ripkit::zelda
