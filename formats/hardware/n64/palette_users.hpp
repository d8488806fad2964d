// A palette has no length and no owner. Only the display lists that load it show which textures it serves.
#pragma once

#include "hardware/n64/commands.hpp"
#include "ripkit/source.hpp"

namespace ripkit::n64 {

/// A file, and the files whose display lists can point into it.
struct PaletteScope {
  std::shared_ptr<const Source> file;
  unsigned segment;
  std::vector<Blob> others;
  /// False if some of those are not at hand.
  bool is_complete = true;
  /// If set, gives where records start that no list points at.
  std::function<std::vector<Address>()> records;
};

/// How all that looks like a display list loads palettes, whether or not anything draws it.
class PaletteUsers {
 public:
  /// Bytes at an address.
  struct Range {
    Address start;
    std::size_t size;

    bool overlaps(const Range& other) const { return start < other.start + other.size && other.start < start + size; }
  };

  explicit PaletteUsers(const PaletteScope& scope);

  /// Whether `palette` is loaded for `texels` and nothing else, and `texels` with no other palette.
  bool belong_together(Range palette, Range texels) const;
  /// The bytes from `address` up to the next thing that a list loads or calls, or the next record.
  std::size_t room_after(Address address) const;

 private:
  /// The commands between two draws.
  struct Setup {
    std::vector<Range> palettes;
    std::vector<Range> indexed_texels;
    std::vector<Range> other_texels;
    bool has_indexed_tile = false;
    bool has_ci4_tile = false;
  };

  void scan(Bytes file);
  void add(Setup setup);
  void drop_unused_entries(Setup& setup, Bytes file, unsigned segment) const;

  /// Those that load a palette.
  std::vector<Setup> setups_;
  /// Whether any list could load a palette unseen, or any texture takes whichever was loaded last.
  bool is_in_doubt_;
  /// What commands point at, and the records, sorted.
  std::vector<Address> targets_;
  /// Other words that could be pointers, sorted.
  std::vector<Address> loose_words_;
};

}  // namespace ripkit::n64
