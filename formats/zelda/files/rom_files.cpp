#include "zelda/files/rom_files.hpp"

#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

/// The cartridge's header and boot code, which are the table's first file. The iQue's is the shorter.
constexpr std::array<std::uint32_t, 2> first_file_sizes{0x1050, 0x1060};
/// The table follows the game's small boot program. No release has it beyond a sixth of this.
constexpr std::size_t searched_bytes = limits::mebibyte;
constexpr std::uint32_t absent = 0xFFFFFFFF;

/// Nothing for a ROM of some other game.
std::optional<std::size_t> find_file_table(const Source& rom) {
  const Blob start = rom.head(searched_bytes);
  const Reader bytes(start.bytes(), std::endian::big);
  for (std::size_t at = first_file_sizes[0]; at + 3 * RomFiles::row_size <= bytes.size(); at += RomFiles::row_size) {
    Reader rows = bytes.at(at);
    const std::uint64_t first_size = rows.u64();
    if (std::ranges::contains(first_file_sizes, first_size) && rows.u64() == 0 && rows.u32() == first_size &&
        bytes.at(at + 2 * RomFiles::row_size).u32() == at) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Game> game_of(const n64::Cartridge& cartridge) {
  if (matches_wildcard("?ZS?", cartridge.game_code)) {
    return Game::majora;
  }
  return matches_wildcard("?ZL?", cartridge.game_code) ? std::optional(Game::ocarina) : std::nullopt;
}

bool is_zelda_rom(const Probe& file) {
  if (!n64::is_cartridge(file.head)) {
    return false;
  }
  const n64::Cartridge cartridge = n64::open_cartridge(file.source);
  return game_of(cartridge) || find_file_table(cartridge.rom);
}

RomFiles::RomFiles(Source rom, Diagnostics& diagnostics, Outline outline) : rom_(std::move(rom)) {
  const std::optional<std::size_t> found = find_file_table(rom_);
  if (!found) {
    fail(Code::malformed, "the file table of Ocarina of Time or Majora's Mask is not in the first {} bytes",
         std::min<std::uint64_t>(rom_.size(), searched_bytes));
  }
  table_ = *found;
  // The third row describes the table itself.
  const std::size_t end = Reader(rom_.read(table_ + 2 * row_size + 4, 4).bytes(), std::endian::big).u32();
  const Blob table = within("the file table", [&] { return rom_.read(table_, std::max(end, table_) - table_); });
  rows_.resize(table.size() / row_size);
  Reader rows(table.bytes(), std::endian::big);
  bool past_first_gap = false;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const RomRange range{rows.u32(), rows.u32()};
    const RomRange stored{rows.u32(), rows.u32()};
    past_first_gap |= range.end == 0;
    if (range.start >= range.end || stored.start == absent || overlaps(range)) {
      continue;
    }
    const RomFile file{range, stored.start, stored.end != 0 ? stored.end - stored.start : range.end - range.start,
                       stored.end != 0, row};
    if (std::uint64_t{file.offset} + file.stored_size > rom_.size()) {
      if (!past_first_gap) {
        cut_off_.insert(range.start);
      }
      continue;
    }
    files_.emplace(range.start, file);
    rows_[row] = true;
    packed_ |= file.packed;
    outline.field(table_ + row * row_size, fmt::format("file {}", row),
                  fmt::format("{:#x} to {:#x}, {} at {:#x}", range.start, range.end,
                              file.packed ? "compressed" : "stored", file.offset));
  }
  if (!cut_off_.empty()) {
    diagnostics.error(Code::truncated, fmt::format("the ROM is cut off at {:#x}, which costs {}", rom_.size(),
                                                   counted(cut_off_.size(), "file")));
  }
  outline.set("file table offset", table_);
  outline.set("files", files_.size());
  outline.set("compressed", packed_);
}

bool RomFiles::overlaps(RomRange range) const {
  const auto next = files_.lower_bound(range.end);
  return next != files_.begin() && std::prev(next)->second.range.end > range.start;
}

bool RomFiles::is_row(std::uint64_t address) const {
  return address >= table_ && (address - table_) / row_size < rows_.size() && rows_[(address - table_) / row_size];
}

std::optional<RomFile> RomFiles::find(RomRange range) const {
  if (range.start == 0 || range.start >= range.end) {
    return std::nullopt;
  }
  const auto listed = files_.find(range.start);
  if (listed != files_.end() && (packed_ || range.end <= listed->second.range.end)) {
    return listed->second;
  }
  return !packed_ && range.end <= rom_.size() ? std::optional(RomFile{range, range.start, range.end - range.start})
                                              : std::nullopt;
}

Source RomFiles::open(const RomFile& file, std::string_view name) const {
  Source stored = rom_.slice(name, file.offset, file.stored_size);
  if (file.packed && !is_yaz0(stored.head(4).bytes())) {
    fail(Code::unsupported, "it is compressed, but not with Yaz0; decompress the ROM first, and that will convert");
  }
  return stored;
}

}  // namespace ripkit::zelda
