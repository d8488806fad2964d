#include "zelda/files/rom_tables.hpp"

#include <set>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "ripkit/limits.hpp"
#include "ripkit/text.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::zelda {
namespace {

/// The code is among the first 35 files of every release, and about 1 MiB.
constexpr std::size_t rows_searched = 48;
constexpr std::size_t largest_code = 8 * limits::mebibyte;
constexpr std::size_t word_size = 4;
constexpr std::size_t pair_size = 8;
constexpr std::size_t most_scene_rows = 256;
constexpr std::size_t most_object_rows = 1024;
constexpr std::size_t keep_objects = 3;
constexpr std::size_t texture_files = 8;

struct SceneRow {
  Game game;
  std::size_t size;
  std::size_t draw_config_at;
};

constexpr std::array<SceneRow, 2> scene_rows{{{Game::ocarina, 20, 17}, {Game::majora, 16, 11}}};

/// Rows that follow one another, from the first that was looked for to the last.
struct RowRun {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t hits = 0;
};

enum class Verdict { hit, pass, stop };

/// A file that may have tables in it.
struct CodeFile {
  const RomFiles* files;
  std::uint32_t address = 0;
  Blob bytes;

  RomRange pair_at(std::size_t position) const {
    Reader words = Reader(bytes.bytes(), std::endian::big).at(position);
    return {words.u32(), words.u32()};
  }

  /// Null unless the pair is exactly a file's.
  const RomFile* file_at(std::size_t position) const {
    const RomRange pair = position + pair_size <= bytes.size() ? pair_at(position) : RomRange{};
    const auto found = pair.start != 0 && pair.start < pair.end ? files->all().find(pair.start) : files->all().end();
    return found != files->all().end() && found->second.range.end == pair.end ? &found->second : nullptr;
  }

  /// `judge` is given a position, and whether a run leads up to it.
  RowRun longest_run(std::size_t stride, const auto& judge) const {
    std::vector<RowRun> open(stride / word_size);
    RowRun best;
    for (std::size_t at = 0, lane = 0; at + stride <= bytes.size(); at += word_size) {
      RowRun& run = open[lane];
      lane = lane + 1 == open.size() ? 0 : lane + 1;
      const Verdict verdict = judge(at, run.hits > 0);
      if (verdict == Verdict::stop || files->is_row(std::uint64_t{address} + at)) {
        run = {};
      } else if (verdict == Verdict::hit) {
        run = {run.hits == 0 ? at : run.first, at, run.hits + 1};
        best = run.hits > best.hits ? run : best;
      }
    }
    return best;
  }
};

std::set<std::uint32_t> sniff_scenes(const RomFiles& files, Diagnostics& diagnostics) {
  std::set<std::uint32_t> starts;
  std::optional<Error> first_fault;
  std::size_t faults = 0;
  for (const auto& [start, file] : files.all()) {
    const auto head = attempt([&] { return read_plain_head(files.open(file), longest_header); });
    if (!head && faults++ == 0) {
      first_fault.emplace(head.error().code(), fmt::format("file {}: {}", *file.row, head.error().what()));
    } else if (head && kind_of(head->bytes()) == FileKind::scene) {
      starts.insert(start);
    }
  }
  if (first_fault) {
    diagnostics.error(first_fault->code(),
                      fmt::format("{} cannot be read, starting with {}", counted(faults, "file"), first_fault->what()));
  }
  return starts;
}

struct SceneTable {
  CodeFile code;
  SceneRow row = scene_rows[0];
  RowRun run;
};

RowRun scene_run(const CodeFile& code, std::size_t stride, const std::set<std::uint32_t>& scenes) {
  const std::uint32_t lowest = *scenes.begin();
  const std::uint32_t highest = *scenes.rbegin();
  return code.longest_run(stride, [&](std::size_t at, bool in_run) {
    const RomRange pair = code.pair_at(at);
    if (pair.start >= lowest && pair.start <= highest && pair.start < pair.end && scenes.contains(pair.start)) {
      return Verdict::hit;
    }
    // A row may be unused, name a damaged file, or name a scene that an editor left out of the file table.
    const std::optional<RomFile> file = in_run ? code.files->find(pair) : std::nullopt;
    if (file && !file->row) {
      return kind_of(code.files->open(*file).head(longest_header).bytes()) == FileKind::scene ? Verdict::hit
                                                                                              : Verdict::stop;
    }
    return file || (pair.start == 0 && pair.end == 0) ? Verdict::pass : Verdict::stop;
  });
}

/// z64rom moves the table into the file table's file and leaves a stale copy, so the longest wins.
SceneTable find_scene_table(const RomFiles& files, const std::set<std::uint32_t>& scenes, Game likely_game) {
  std::vector<const RomFile*> candidates;
  for (const auto& [start, file] : files.all()) {
    if (*file.row < rows_searched && file.range.end - start <= largest_code) {
      candidates.push_back(&file);
    }
  }
  const auto score = [&](const SceneTable& table) { return std::pair(table.run.hits, table.row.game == likely_game); };
  std::vector<SceneTable> tables(candidates.size() + 1, SceneTable{{&files}});
  parallel_for(scenes.empty() ? 0 : candidates.size(), [&](std::size_t i) {
    Diagnostics reported_by_sniffing;
    SceneTable& best = tables[i];
    try_piece("", reported_by_sniffing, [&] {
      const CodeFile code{&files, candidates[i]->range.start,
                          read_plain_head(files.open(*candidates[i]), largest_code)};
      for (const SceneRow& row : scene_rows) {
        if (const SceneTable table{code, row, scene_run(code, row.size, scenes)};
            table.run.hits > 0 && score(table) > score(best)) {
          best = table;
        }
      }
    });
  });
  return *std::ranges::max_element(tables, {}, score);
}

void find_shared_files(const CodeFile& code, RomTables& tables) {
  const RowRun objects = code.longest_run(pair_size, [&](std::size_t at, bool /*in_run*/) {
    const RomRange pair = code.pair_at(at);
    return pair.start == pair.end ? Verdict::pass : code.file_at(at) != nullptr ? Verdict::hit : Verdict::stop;
  });
  for (unsigned i = 0; objects.hits >= keep_objects && i < most_object_rows; ++i) {
    const std::size_t at = objects.first + i * pair_size;
    if (const RomFile* file = at <= objects.last ? code.file_at(at) : nullptr) {
      tables.objects.emplace(i + 1, *file);
      if (i < keep_objects) {
        tables.shared_files.emplace(object_name(tables.game, i + 1), *file);
      }
    }
  }

  // The texture files of Majora's Mask follow one another, and their list has an empty first row.
  for (std::size_t at = 0; tables.game == Game::majora && at + pair_size <= code.bytes.size(); at += word_size) {
    const auto file_number = [&](std::size_t number) { return code.file_at(at + number * pair_size); };
    const bool among_objects = at + pair_size >= objects.first && at <= objects.last;
    std::size_t count = 0;
    while (!among_objects && code.pair_at(at).end == 0 && file_number(count + 1) != nullptr &&
           file_number(count + 1)->row == *file_number(1)->row + count) {
      ++count;
    }
    for (std::size_t number = 1; count == texture_files && number <= count; ++number) {
      tables.shared_files.emplace(fmt::format("scene_texture_{:02}", number), *file_number(number));
    }
  }
}

}  // namespace

RomTables find_tables(const RomFiles& files, Game likely_game, Diagnostics& diagnostics) {
  std::set<std::uint32_t> unlisted = sniff_scenes(files, diagnostics);
  const SceneTable table = find_scene_table(files, unlisted, likely_game);
  RomTables tables{.game = table.run.hits > 0 ? table.row.game : likely_game,
                   .code = table.code.bytes,
                   .code_start = table.code.address};
  std::set<std::uint32_t> listed;
  for (unsigned id = 0; table.run.hits > 0 && id < most_scene_rows; ++id) {
    const std::size_t at = table.run.first + id * table.row.size;
    const std::optional<RomFile> file = at <= table.run.last ? files.find(table.code.pair_at(at)) : std::nullopt;
    if (file && listed.insert(file->range.start).second) {
      tables.scenes.push_back({*file, id, Reader(tables.code.bytes()).at(at + table.row.draw_config_at).u8()});
      unlisted.erase(file->range.start);
    }
  }
  for (const std::uint32_t start : unlisted) {
    tables.scenes.push_back({files.all().at(start)});
  }
  find_shared_files(table.code, tables);
  return tables;
}

std::map<unsigned, RomFile> find_actor_overlays(const Rom& rom) {
  constexpr std::size_t row_size = 32;
  constexpr std::size_t most_voters = 9;
  const CodeFile code{&rom.files, rom.tables.code_start, rom.tables.code};
  // A row has where the file is loaded, and then where its profile is. That starts with the actor's number.
  const auto loaded_at = [&](std::size_t row) { return code.pair_at(row + pair_size); };
  const auto profile_at = [&](std::size_t row) { return code.pair_at(row + 2 * pair_size).end; };
  const RowRun run = code.longest_run(row_size, [&](std::size_t at, bool /*in_run*/) {
    if (code.file_at(at) != nullptr && profile_at(at) >= loaded_at(at).start && profile_at(at) < loaded_at(at).end) {
      return Verdict::hit;
    }
    return code.pair_at(at).end == 0 && loaded_at(at).end == 0 ? Verdict::pass : Verdict::stop;
  });
  std::map<std::size_t, RomFile> by_place;
  // For the number of the first row. Mods give some actors a number that is not their row's.
  std::map<std::size_t, std::size_t> votes;
  for (std::size_t at = run.first; run.hits > 0 && at <= run.last; at += row_size) {
    const std::size_t place = (at - run.first) / row_size;
    const RomFile* file = code.file_at(at);
    if (file != nullptr && by_place.emplace(place, *file).second && by_place.size() <= most_voters) {
      const auto id = attempt([&] {
        const Blob overlay = read_plain(rom.files.open(*file));
        return Reader(overlay.bytes(), std::endian::big).at(profile_at(at) - loaded_at(at).start).u16();
      });
      if (id && *id >= place) {
        ++votes[*id - place];
      }
    }
  }
  std::map<unsigned, RomFile> overlays;
  const auto winner = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  for (const auto& [place, file] : by_place) {
    if (winner != votes.end()) {
      overlays.emplace(winner->first + place, file);
    }
  }
  return overlays;
}

}  // namespace ripkit::zelda
