#include "ubisoft/files/moeg_records.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "ripkit/limits.hpp"
#include "ubisoft/files/self_check.hpp"

namespace ripkit::ubisoft::moeg {
namespace {

constexpr std::uint32_t most_meshes = 4095;
constexpr std::size_t smallest_range = 76;

/// From a mesh record's start to its triangle count.
constexpr std::size_t triangles_offset(Game game) {
  return game == Game::watch_dogs ? 60 : game == Game::watch_dogs_2 ? 56 : 68;
}

class RecordReader {
 public:
  explicit RecordReader(Game game) : game_(game) {}

  MeshTable read(Stream file, std::size_t lod_count) {
    // For Watch Dogs 2, descriptions differ on which of two words counts the ranges.
    return read_either(game_ == Game::watch_dogs_2,
                       [&](bool second) { return read_lods(file, lod_count, second ? 1 : 0); });
  }

  std::uint64_t records_read() const { return records_read_; }

 private:
  MeshTable read_lods(Stream file, std::size_t lod_count, int range_count_word) {
    std::vector<Lod> lods(lod_count);
    for (Lod& lod : lods) {
      const std::uint32_t count = file.u32("mesh count");
      if (count == 0 || count > most_meshes) {
        file.reader().reject(Code::malformed, "expected from 1 to {} mesh records, found {}", most_meshes, count);
      }
      while (lod.size() < count) {
        lod.push_back(read_mesh(file, range_count_word));
      }
    }
    return {std::move(lods), file};
  }

  MeshRecord read_mesh(Stream& file, int range_count_word) {
    MeshRecord mesh{read_bounds(file.aligned(4))};
    if (const std::uint32_t type = file.u32("primitive type"); type != 0) {
      file.reader().reject(Code::unsupported, "primitive type {} is not a list of triangles", type);
    }
    const std::uint16_t material = file.u16("material");
    mesh.flags = file.u16("vertex flags");
    mesh.stride = file.u8("stride");
    if (const std::uint32_t palette = game_ == Game::watch_dogs_2 ? ~0U : file.u32("palette"); palette != ~0U) {
      mesh.palette = palette;
    }
    mesh.whole = read_draw(file, material);
    const std::uint32_t ranges = file.aligned(4).vector<3, std::uint32_t>("range count")[range_count_word];
    Reader(file.reader()).records(ranges, smallest_range, "ranges");
    while (mesh.ranges.size() < ranges) {
      const DrawRecord draw = read_draw(file, material);
      file.aligned(4).skip(bounds_size, "bounds");
      mesh.ranges.push_back({draw, file.name("range name"), file.u16("skin"), file.u16("attached bone")});
    }
    return mesh;
  }

  DrawRecord read_draw(Stream& file, std::uint16_t material) {
    ++records_read_;
    DrawRecord draw{material, file.u32("vertex offset")};
    file.skip_words(game_ == Game::legion ? 2 : 0, "further offsets");
    const std::uint64_t triangles = file.u32("triangle count");
    draw.index_count = file.u32("index count");
    if (draw.index_count != 3 * triangles) {
      refuse("index count", "the draw in front of offset {:#x} has {} indices for {} triangles", file.reader().offset(),
             draw.index_count, triangles);
    }
    draw.first_index = file.u32("first index");
    draw.vertex_count = file.u16("vertex count");
    draw.lowest = file.u16("lowest index");
    draw.highest = file.u16("highest index");
    file.u16();
    return draw;
  }

  Game game_;
  std::uint64_t records_read_ = 0;
};

/// A quick look at a mesh count and the first record, which rules out nearly every offset that the search visits.
bool may_start_records(Reader file, Game game) {
  const std::uint32_t count = file.u32();
  if (count == 0 || count > most_meshes || file.at(file.position() + bounds_size).u32() != 0) {
    return false;
  }
  file.skip(triangles_offset(game));
  const std::uint64_t triangles = file.u32();
  return triangles > 0 && file.u32() == 3 * triangles;
}

bool is_convincing(const MeshRecord& mesh) {
  return mesh.stride != 0 && mesh.whole.lowest <= mesh.whole.highest &&
         std::ranges::all_of(mesh.ranges, &HashedName::matches_hash, &Range::name);
}

}  // namespace

MeshTable read_records(Stream file, Game game, std::size_t lod_count) {
  return RecordReader(game).read(file, lod_count);
}

std::optional<MeshTable> search_records(Stream file, Game game, std::size_t lod_count) {
  // A failed attempt takes as long as reading this many records.
  constexpr std::uint64_t attempt_cost = 100;
  RecordReader reader(game);
  std::uint64_t attempts = 0;
  for (Reader& place = file.aligned(4); place.remaining() >= triangles_offset(game) + 12; place.skip(4)) {
    if (!may_start_records(place, game)) {
      continue;
    }
    check_limit(reader.records_read() + ++attempts * attempt_cost, limits::xbg_searched_records, "mesh records tried");
    auto records = attempt([&] { return reader.read(file, lod_count); });
    if (records && std::ranges::all_of(std::views::join(records->lods), is_convincing)) {
      return std::move(*records);
    }
  }
  return std::nullopt;
}

void describe(const Lod& lod, Outline outline) {
  for (const auto& [i, mesh] : std::views::enumerate(lod)) {
    const Outline entry = outline.child(fmt::format("mesh {}", i));
    entry.set("triangles", mesh.whole.index_count / 3);
    entry.set("vertices", mesh.whole.vertex_count);
    entry.set("vertex offset", mesh.whole.vertex_offset);
    entry.set("first index", mesh.whole.first_index);
    entry.set("flags", mesh.flags);
    entry.set("stride", mesh.stride);
    entry.set("material", mesh.whole.material);
    entry.set("min", mesh.bounds.box.min);
    entry.set("max", mesh.bounds.box.max);
    for (const Range& range : mesh.ranges) {
      entry.child(range.name.text).set("triangles", range.draw.index_count / 3);
    }
  }
}

}  // namespace ripkit::ubisoft::moeg
