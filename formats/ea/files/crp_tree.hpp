#pragma once

#include <map>

#include "base/reader.hpp"
#include "ripkit/source.hpp"

// The tree of a Porsche Unleashed model: its parts, which the game calls articles, and its materials.
namespace ripkit::ea {

struct CrpItem {
  std::uint64_t offset = 0;
  std::uint32_t size = 0;
  /// Of vertices, or of a primitive's corners.
  std::uint32_t count = 0;
};

/// The id of an item that has a two-letter tag and an index.
constexpr std::uint32_t crp_id(std::string_view tag, std::uint32_t index = 0) {
  return static_cast<std::uint32_t>(tag[0]) << 24U | static_cast<std::uint32_t>(tag[1]) << 16U | index;
}

struct CrpArticle {
  std::string name;
  /// It shows only while the option of this number has this value.
  std::uint8_t option = 0;
  std::uint8_t option_value = 0;
  /// If it is a wheel itself: 0 front left, 1 front right, 2 rear left, 3 rear right.
  std::optional<std::uint8_t> wheel;
  bool is_driver = false;
  /// In a track, a model that has no place of its own.
  bool is_template = false;
  /// Those with a tag and an index, by crp_id().
  std::map<std::uint32_t, CrpItem> items;

  const CrpItem* find(std::string_view tag, std::uint32_t index) const;
  std::vector<CrpItem> primitives(unsigned level) const;
  /// The offsets that a crash adds to the vertices of `level`.
  const CrpItem* damage(unsigned level) const { return find("vt", 0x8000 + level); }
};

struct CrpMaterial {
  bool two_sided = false;
  /// How the game draws it: "CarExt", "CarWindow" and so on.
  std::string method;
  /// In a car or a showroom.
  std::uint32_t page = 0;
  /// In a track, the name of a picture.
  std::string picture;
  /// Negative for a decal.
  std::int32_t depth_bias = 0;
};

struct CrpTree {
  Blob bytes;
  bool is_track = false;
  std::vector<CrpArticle> articles;
  std::map<std::uint32_t, CrpMaterial> materials;
  /// The shape archives inside, by file number.
  std::map<std::uint32_t, CrpItem> archives;
  /// The shape archive beside a track. Empty if it names none.
  std::string archive_name;
  /// The levels of detail that have primitives, the best first.
  std::vector<unsigned> levels;

  Reader open(const CrpItem& item, std::string_view what, Outline outline = {}) const;
};

/// An item, and the 16 bytes in a directory that describe it.
struct CrpItemEntry {
  CrpItem item;
  std::uint64_t position = 0;
  /// The byte that shares a word with the size.
  std::uint8_t flags = 0;
  bool is_name = false;
};

struct CrpItemEntries {
  std::vector<CrpItemEntry> items;
  std::uint64_t directories_end = 0;
};

/// Every item, known or not. Throws if an article holds directories, whose items would be missed.
CrpItemEntries read_crp_item_entries(const Source& source);

/// Whether `head` starts a CRP that has articles.
bool has_crp_articles(Bytes head);
CrpTree read_crp_tree(const Source& source, Outline outline);

}  // namespace ripkit::ea
