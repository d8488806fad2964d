#pragma once

#include "model/geometry.hpp"
#include "ripkit/diagnostics.hpp"

// Self-checks. Most versions are known only from descriptions, so what is decoded has to prove that it is geometry.
namespace ripkit::xbg {

struct Fault {
  std::string_view check;
  std::string detail;

  std::string text() const;
};

[[noreturn]] void refuse(const Fault& fault);

/// Whether a failed check refuses the file. Where the layout is certain, it only shows that a mod tool was careless.
enum class Strictness { refuse, warn };

void report(const std::optional<Fault>& fault, Strictness strictness, Diagnostics& diagnostics);

void warn_unskinned(Diagnostics& diagnostics, std::string_view reason);

/// Counts that are taken while vertices are decoded.
struct Tally {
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

  void operator+=(const Tally& other) {
    unit_normals += other.unit_normals;
    facing_triangles += other.facing_triangles;
    whole_weights += other.whole_weights;
  }
};

/// `stated` is in the file's axes and `decoded` in glTF's. This tests offset, stride and scale at once.
std::optional<Fault> check_bounds(const Box& decoded, const Box& stated, float tolerance);
std::optional<Fault> check_inside(const Box& decoded, const Box& stated);
std::optional<Fault> check_normals(const Tally& tally);
std::optional<Fault> check_weights(const Tally& tally);
/// For positions that nothing else vouches for: the triangles must hang together, without spikes.
std::optional<Fault> check_shape(const Primitive& primitive);

/// Keeps the work linear in the size of the file, though draws may overlap.
void check_reuse(std::uint64_t drawn, std::uint64_t stored);

}  // namespace ripkit::xbg
