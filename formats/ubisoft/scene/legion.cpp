#include "ubisoft/scene/legion.hpp"

#include <functional>
#include <ranges>

#include "base/attempt.hpp"
#include "ubisoft/scene/moeg_meshes.hpp"

namespace ripkit::ubisoft::moeg {
namespace {

/// The encoding of the earlier games. Positions that fill their bounds are worth having even if nothing else is right.
std::vector<Piece> decode_by_flags(const File& file, const LodBuffers::LodView& level, Diagnostics& diagnostics) {
  MeshDecoder decoder(file, level.buffers);
  std::vector<Piece> pieces = decoder.decode(level.meshes, Strictness::refuse, diagnostics);
  if (const std::optional<Fault> fault = check_normals(decoder.tally())) {
    diagnostics.warn(Code::repaired, fault->text() + "; only positions are kept, with computed normals");
    for (Piece& piece : pieces) {
      Primitive& old = piece.primitive;
      old = {.indices = std::move(old.indices), .positions = std::move(old.positions), .material = old.material};
    }
  }
  return pieces;
}

/// The earlier games start a mesh record with a sphere and a box. Legion is also said to start it with the box.
Box stated_box(const Bounds& bounds) {
  const Box& box = bounds.box;
  const bool holds_centre = glm::clamp(bounds.centre, box.min, box.max) == bounds.centre;
  const bool is_ordered = glm::min(box.min, box.max) == box.min;
  return is_ordered && holds_centre && bounds.radius > 0 ? box
                                                         : Box{bounds.centre, {bounds.radius, box.min.x, box.min.y}};
}

/// Reads only positions, as fractions of the mesh's box. Any bytes would fit the box, so the shape is checked instead.
std::vector<Piece> decode_box_fractions(const File& file, const LodBuffers::LodView& level, Diagnostics& diagnostics) {
  MeshDecoder shapes(file, level.buffers);
  MeshDecoder decoder(file, level.buffers);
  std::vector<Piece> pieces;
  for (const MeshRecord& mesh : level.meshes) {
    const Box box = stated_box(mesh.bounds);
    if (mesh.stride < 6 || glm::min(box.min, box.max) != box.min || !is_finite(box.max - box.min)) {
      refuse({"bounds", "a mesh record has no box, or no room for a position"});
    }
    const VertexLayout layout{mesh.stride, {{Field::position_shorts, 0}}};
    const Scales scales{box.min, (box.max - box.min) / 32768.F};
    const Primitive whole = shapes.decode(mesh.whole, layout, scales);
    report(check_inside(box_of(whole.positions), box), Strictness::refuse, diagnostics);
    report(check_shape(whole), Strictness::refuse, diagnostics);
    pieces.append_range(std::views::as_rvalue(decoder.decode(mesh, layout, scales)));
    if (constexpr unsigned skin_flags = 0x0070; (mesh.flags & skin_flags) != 0) {
      warn_unskinned(diagnostics, "only positions could be read");
    }
  }
  diagnostics.warn(Code::unconfirmed,
                   "positions are read as fractions of each mesh's box, a guess that may distort them; normals are "
                   "computed, and there are no UVs");
  return pieces;
}

struct Encoding {
  std::string_view name;
  std::vector<Piece> (*decode)(const File&, const LodBuffers::LodView&, Diagnostics&);
};

/// The one with the stronger checks comes first.
constexpr std::array encodings{Encoding{"by vertex flags", decode_by_flags},
                               Encoding{"as box fractions", decode_box_fractions}};

}  // namespace

std::vector<PlacementGuess> guess_placements(const File& file, const Link& mip) {
  const auto guess = [&](std::string_view name, auto place) {
    const auto open = [&file, mip, place] {
      return attempt([&] { return LodBuffers(file, place(file.records), mip); });
    };
    return PlacementGuess{name, Lazy<std::expected<LodBuffers, Error>>(open)};
  };
  return {guess("vertices then indices", std::bind_back(search_placement, Order::vertices_first)),
          guess("indices then vertices", std::bind_back(search_placement, Order::indices_first)),
          guess("packed mesh after mesh", read_packed_placement)};
}

std::vector<Piece> decode_legion(const File& file, const std::vector<PlacementGuess>& guesses, Index lod,
                                 const BuildContext& context) {
  std::vector<std::string> tried;
  auto pieces = first_fit(std::views::cartesian_product(encodings, guesses), [&](const auto& layout) {
    const auto& [encoding, guess] = layout;
    std::string& name = tried.emplace_back(guess.name);
    const std::expected<LodBuffers, Error>& buffers = *guess.buffers;
    if (!buffers) {
      throw Error(buffers.error());
    }
    // The messages of a layout that fails are dropped with it.
    Diagnostics messages;
    const LodBuffers::LodView level = buffers->open(lod, messages);
    name += fmt::format(", {}", encoding.name);
    std::vector<Piece> decoded = encoding.decode(file, level, messages);
    context.diagnostics.merge(messages);
    return decoded;
  });
  if (pieces) {
    context.outline.set("layout", tried.back());
    return std::move(*pieces);
  }
  // A placement that is not found fails alike under each encoding, and Diagnostics keeps each text once.
  Diagnostics failures;
  for (const auto& [name, error] : std::views::zip(tried, pieces.error())) {
    failures.error(error.code(), fmt::format("[{}] {}", name, error.what()));
  }
  std::string reasons;
  for (const Message& failure : failures.messages()) {
    reasons += " " + failure.text + ".";
  }
  fail(Code::unsupported, "Legion geometry layout not recognised; dump shows the file's tables.{}", reasons);
}

}  // namespace ripkit::ubisoft::moeg
