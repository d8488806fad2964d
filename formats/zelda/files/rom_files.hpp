// The file table of a ROM, which the games call dmadata. It has no names.
#pragma once

#include <map>
#include <set>

#include "hardware/n64/cartridge.hpp"
#include "ripkit/format.hpp"
#include "zelda/files/header.hpp"

namespace ripkit::zelda {

struct RomFile {
  /// Its virtual addresses, by which other files refer to it.
  RomRange range;
  /// Where it is stored.
  std::uint32_t offset = 0;
  std::uint32_t stored_size = 0;
  bool packed = false;
  /// Its row in the table, if it has one.
  std::optional<std::size_t> row;
};

/// What the game code in the header says. A mod may have changed it.
std::optional<Game> game_of(const n64::Cartridge& cartridge);
/// False for other Nintendo 64 games.
bool is_zelda_rom(const Probe& file);

class RomFiles {
 public:
  static constexpr std::size_t row_size = 16;

  /// Throws if there is no table.
  RomFiles(Source rom, Diagnostics& diagnostics, Outline outline);

  /// By RomRange::start.
  const std::map<std::uint32_t, RomFile>& all() const { return files_; }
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
