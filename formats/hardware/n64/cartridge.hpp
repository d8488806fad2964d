#pragma once

#include "ripkit/source.hpp"

namespace ripkit::n64 {

/// An image of a cartridge.
struct Cartridge {
  /// In the console's byte order, whichever the file has.
  Source rom;
  /// "z64", "v64" or "n64", after the extension that such files usually have.
  std::string_view byte_order;
  std::string title;
  /// Four letters, of which the middle two name the game.
  std::string game_code;
  unsigned revision;
};

bool is_cartridge(Bytes head);
/// Reads the header alone. Throws if there is none.
Cartridge open_cartridge(const Source& file);

}  // namespace ripkit::n64
