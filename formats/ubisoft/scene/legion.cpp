// The guessed layouts of Watch Dogs: Legion.
#include <functional>
#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "ubisoft/scene/checks.hpp"
#include "ubisoft/scene/moeg_geometry.hpp"

namespace ripkit::ubisoft::moeg {
namespace {

/// The encoding of the earlier games. Positions that fill their bounds are worth having even if nothing else is right.
std::vector<Piece> decode_by_flags(const File& file, const LodView& level, Diagnostics& diagnostics) {
  std::vector<Piece> pieces = decode_lod(file, level, diagnostics);
  if (const std::optional<Fault> fault = check_normals(pieces)) {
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
std::vector<Piece> decode_box_fractions(const File& file, const LodView& level, Diagnostics& diagnostics) {
  PieceMaker wholes(file, level.buffers);
  PieceMaker maker(file, level.buffers);
  std::vector<Piece> pieces;
  for (const MeshRecord& mesh : level.meshes) {
    const Box box = stated_box(mesh.bounds);
    if (mesh.stride < 6 || glm::min(box.min, box.max) != box.min || !is_finite(box.max - box.min)) {
      refuse("bounds", "a mesh record has no box, or no room for a position");
    }
    const VertexLayout layout{mesh.stride, {{Field::position_shorts, 0}}};
    const Scales scales{box.min, (box.max - box.min) / 32768.F};
    Piece whole{wholes.call_for(mesh.whole, layout, nullptr)};
    decode_pieces({&whole, 1}, scales);
    report(check_inside(box_of(whole.primitive.positions), box), Strictness::refuse, diagnostics);
    report(check_shape(whole.primitive), Strictness::refuse, diagnostics);
    const std::size_t first = pieces.size();
    pieces.append_range(std::views::as_rvalue(maker.pieces_of(mesh, layout)));
    decode_pieces(std::span(pieces).subspan(first), scales);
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
  std::vector<Piece> (*decode)(const File&, const LodView&, Diagnostics&);
};

/// The one with the stronger checks comes first.
constexpr std::array encodings{Encoding{"by vertex flags", decode_by_flags},
                               Encoding{"as box fractions", decode_box_fractions}};

struct PlacementGuess {
  std::string_view name;
  /// Searched for when the guess is first tried.
  Lazy<std::expected<LodBuffers, Error>> buffers;
};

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
    const LodView level = buffers->open(lod, messages);
    name += fmt::format(", {}", encoding.name);
    std::vector<Piece> decoded = encoding.decode(file, level, messages);
    context.diagnostics.merge(messages);
    return decoded;
  });
  if (pieces) {
    context.outline.set("layout", tried.back());
    return std::move(*pieces);
  }
  std::vector<std::string> reasons;
  for (const auto& [name, error] : std::views::zip(tried, pieces.error())) {
    // A placement that is not found fails alike under each encoding.
    if (std::string reason = fmt::format("[{}] {}.", name, error.what()); !std::ranges::contains(reasons, reason)) {
      reasons.push_back(std::move(reason));
    }
  }
  fail(Code::unsupported, "Legion geometry layout not recognised; dump shows the file's tables. {}",
       join(reasons, " "));
}

}  // namespace

DecodeLod link_legion(const File& file, const Link& mip) {
  const auto guess = [&](std::string_view name, auto place) {
    const auto open = [&file, mip, place] { return LodBuffers(file, place(file.records), mip); };
    return PlacementGuess{name, Lazy<std::expected<LodBuffers, Error>>([open] { return attempt(open); })};
  };
  const std::vector guesses{guess("vertices then indices", std::bind_back(search_placement, Order::vertices_first)),
                            guess("indices then vertices", std::bind_back(search_placement, Order::indices_first)),
                            guess("packed mesh after mesh", read_packed_placement)};
  return std::bind_front(decode_legion, std::cref(file), guesses);
}

}  // namespace ripkit::ubisoft::moeg
