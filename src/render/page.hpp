#pragma once

#include <cstdint>
#include <span>

#include "ripkit/diagnostics.hpp"

namespace ripkit {

/// One asset, or one input that gave none. All of its text is untrusted.
struct Card {
  std::string name;
  std::string format;
  std::string status;
  /// "12 triangles, 1 texture".
  std::string counts;
  // Relative to the page; either may be empty.
  std::string picture;
  std::string output;
  std::vector<Message> messages;
};

/// HTML that needs no network, and no file but the pictures.
std::string gallery_page(std::span<const Card> cards, std::uint32_t picture_width, std::uint32_t picture_height);

}  // namespace ripkit
