#pragma once

#include <map>
#include <optional>

#include "ripkit/diagnostics.hpp"

// The gallery's page. It holds its cards as data, one line for each input, which docs/gallery.md describes.
namespace ripkit {

/// A picture that opens from a tile.
struct LargeView {
  std::string label;
  std::string file;
};

/// One model or image. Files are relative to the page, and all text is untrusted.
struct Tile {
  std::string title;
  /// Inside the input.
  std::string path;
  std::string format;
  std::string status;
  /// "12 triangles, 1 texture".
  std::string summary;
  /// Only a model has a count.
  std::optional<std::size_t> triangles;
  std::string thumbnail;
  std::vector<LargeView> views;
  /// What it was converted to.
  std::string output;
  std::vector<Message> messages;
};

/// One input.
struct Card {
  std::string title;
  std::string path;
  std::string format;
  std::string status;
  std::vector<Message> messages;
  std::vector<Tile> tiles;
};

class Page {
 public:
  /// Takes the cards of a page of this version, which may have been changed by anyone. Any other text gives none.
  static Page read(std::string_view html);

  /// Takes the place of any card with this `key`.
  void add(std::string_view key, const Card& card);
  /// The cards of `newer` win.
  void add(const Page& newer);

  bool empty() const { return lines_.empty(); }
  /// Needs no network, and no file but the pictures. The order in which cards were added does not matter.
  std::string html() const;

 private:
  /// JSON, by percent-encoded key.
  std::map<std::string, std::string> lines_;
};

}  // namespace ripkit
