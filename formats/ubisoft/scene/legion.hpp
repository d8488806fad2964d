#pragma once

#include "ubisoft/scene/lod_buffers.hpp"
#include "ubisoft/scene/piece.hpp"

// Nobody has established where Legion keeps its vertices and indices, or how it encodes them.
namespace ripkit::ubisoft::moeg {

struct PlacementGuess {
  std::string_view name;
  /// Searched for when the guess is first tried.
  Lazy<std::expected<LodBuffers, Error>> buffers;
};

std::vector<PlacementGuess> guess_placements(const File& file, const Link& mip);

/// Tries each encoding with each guess, and takes the first to pass its checks. If none does, the error says why.
std::vector<Piece> decode_legion(const File& file, const std::vector<PlacementGuess>& guesses, Index lod,
                                 const BuildContext& context);

}  // namespace ripkit::ubisoft::moeg
