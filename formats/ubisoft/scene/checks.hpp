#pragma once

#include "model/geometry.hpp"
#include "ubisoft/files/self_check.hpp"

// The self-checks of decoded geometry.
namespace ripkit::ubisoft {

void warn_unskinned(Diagnostics& diagnostics, std::string_view reason);

/// Counts that are taken while vertices are decoded.
struct VertexTally {
  struct Share {
    std::size_t all = 0;
    std::size_t wrong = 0;

    void add(bool right) {
      ++all;
      wrong += right ? 0 : 1;
    }
    void operator+=(const Share& other) {
      all += other.all;
      wrong += other.wrong;
    }
    /// More than one in twenty.
    bool too_many() const { return wrong * 20 > all; }
  };

  Share unit_normals;
  Share facing_triangles;
  Share whole_weights;

  void operator+=(const VertexTally& other) {
    unit_normals += other.unit_normals;
    facing_triangles += other.facing_triangles;
    whole_weights += other.whole_weights;
  }
};

/// `stated` is in the file's axes and `decoded` in glTF's. This tests offset, stride and scale at once.
std::optional<Fault> check_bounds(const Box& decoded, const Box& stated, float tolerance);
std::optional<Fault> check_inside(const Box& decoded, const Box& stated);
std::optional<Fault> check_normals(const VertexTally& tally);
std::optional<Fault> check_weights(const VertexTally& tally);
/// For positions that no stated box can confirm: the triangles must hang together, without spikes.
std::optional<Fault> check_shape(const Primitive& primitive);

}  // namespace ripkit::ubisoft
