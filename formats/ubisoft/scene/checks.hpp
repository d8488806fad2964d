#pragma once

#include "model/geometry.hpp"
#include "ubisoft/files/self_check.hpp"
#include "ubisoft/scene/piece.hpp"

// The self-checks of decoded geometry.
namespace ripkit::ubisoft {

void warn_unskinned(Diagnostics& diagnostics, std::string_view reason);

/// `stated` is in the file's axes and `decoded` in glTF's. This tests offset, stride and scale at once.
std::optional<Fault> check_bounds(const Box& decoded, const Box& stated, float tolerance);
std::optional<Fault> check_inside(const Box& decoded, const Box& stated);
std::optional<Fault> check_normals(std::span<const Piece> pieces);
std::optional<Fault> check_weights(std::span<const Piece> pieces);
/// For positions that no stated box can confirm: the triangles must hang together, without spikes.
std::optional<Fault> check_shape(const Primitive& primitive);

}  // namespace ripkit::ubisoft
