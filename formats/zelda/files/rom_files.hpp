// The file table of a ROM, which the games call dmadata. It has no names.
#pragma once

#include <map>
#include <set>

#include "zelda/files/header.hpp"
#include "ripkit/source.hpp"

namespace ripkit::zelda {

struct RomFile {
  /// What all references to the file go by.
  RomRange range;
  /// Where it is stored.
  std::uint32_t offset = 0;
  std::uint32_t stored_size = 0;
  bool packed = false;
  /// Its row in the table, if it has one.
  std::optional<std::size_t> row;
};

/// Nothing for a ROM of some other game.
std::optional<std::size_t> find_file_table(const Source& rom);

class RomFiles {
 public:
  static constexpr std::size_t row_size = 16;

  /// Throws if there is no table.
  RomFiles(Source rom, Diagnostics& diagnostics, Outline outline);

  /// By RomRange::start.
  const std::map<std::uint32_t, RomFile>& all() const { return files_; }
  bool packed() const { return packed_; }
  /// Whether the bytes at this address belong to a row that describes a file. Mods keep other tables in there too.
  bool is_row(std::uint64_t address) const;

  /// Whether the table has this file, but the ROM ends too soon for it.
  bool is_cut_off(RomRange range) const { return cut_off_.contains(range.start); }

  /// In a ROM that is not packed, editors also put files where the table has none.
  std::optional<RomFile> find(RomRange range) const;
  /// Still packed if it is Yaz0. Throws for any other codec.
  Source open(const RomFile& file, std::string_view name = "file") const;

 private:
  bool overlaps(RomRange range) const;

  Source rom_;
  std::size_t table_ = 0;
  std::map<std::uint32_t, RomFile> files_;
  std::set<std::uint32_t> cut_off_;
  std::vector<bool> rows_;
  bool packed_ = false;
};

}  // namespace ripkit::zelda
