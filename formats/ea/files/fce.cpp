#include "ea/files/fce.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/reader.hpp"
#include "ea/files/directory.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint32_t fce4_magic = 0x00101014;
constexpr std::uint32_t fce_motor_city_magic = 0x00101015;
constexpr std::uint32_t fce_part_slots = 64;
constexpr std::uint32_t fce_dummy_slots = 16;
constexpr std::uint32_t fce_color_slots = 16;
constexpr std::uint64_t fce_name_size = 64;
constexpr std::uint64_t fce_triangle_size = 56;

/// Where the groups of a header's fields start.
struct FceLayout {
  FceVersion version;
  std::uint64_t counts;
  std::uint64_t dummies;
  std::uint64_t colors;
  std::uint64_t names;
  std::uint64_t end;
};

constexpr FceLayout fce3_layout{FceVersion::fce3, 0x4, 0x34, 0x7FC, 0xA04, 0x1F04};
constexpr FceLayout fce4_layout{FceVersion::fce4, 0x8, 0x58, 0x820, 0xA28, 0x2038};

struct FcePartRange {
  glm::vec3 pivot{0};
  std::uint32_t first_vertex = 0;
  std::uint32_t vertices = 0;
  std::uint32_t first_triangle = 0;
  std::uint32_t triangles = 0;
};

/// All of a header but its names, which lie past what a probe sees.
struct FceHeader {
  FceLayout layout;
  std::uint64_t triangles = 0;
  std::uint64_t vertices = 0;
  /// From the start of the file.
  std::uint64_t positions_at = 0;
  std::uint64_t normals_at = 0;
  std::uint64_t triangles_at = 0;
  std::vector<glm::vec3> dummies;
  std::vector<FcePartRange> parts;
  std::vector<FceColorScheme> colors;
};

std::uint32_t read_slots_used(Reader& file, std::uint32_t slots, std::string_view field) {
  const std::uint32_t used = file.u32(field);
  if (used > slots) {
    file.reject(Code::malformed, "{} {}, but an FCE header has room for {}", used, field, slots);
  }
  return used;
}

std::vector<FcePartRange> read_part_ranges(Reader& file) {
  std::vector<FcePartRange> parts(read_slots_used(file, fce_part_slots, "parts"));
  Reader pivots = file.records(fce_part_slots, sizeof(glm::vec3), "pivots");
  for (FcePartRange& part : parts) {
    part.pivot = pivots.vec3("pivot");
  }
  const auto read_column = [&](std::uint32_t FcePartRange::* field, std::string_view name) {
    Reader column = file.records(fce_part_slots, 4, name);
    for (FcePartRange& part : parts) {
      part.*field = column.u32(name);
    }
  };
  read_column(&FcePartRange::first_vertex, "first vertex");
  read_column(&FcePartRange::vertices, "vertices of a part");
  read_column(&FcePartRange::first_triangle, "first triangle");
  read_column(&FcePartRange::triangles, "triangles of a part");
  return parts;
}

/// Gives all the slots. A channel has 32 bits in FCE3, and 8 in FCE4.
template <typename Channel>
std::array<FceColor, fce_color_slots> read_color_slots(Reader& file, std::string_view what) {
  Reader slots = file.records(fce_color_slots, 4 * sizeof(Channel), what);
  std::array<FceColor, fce_color_slots> colors;
  for (FceColor& color : colors) {
    for (std::uint8_t* channel : {&color.hue, &color.saturation, &color.brightness, &color.gain}) {
      *channel = static_cast<std::uint8_t>(std::min<Channel>(slots.read<Channel>(), 255));
    }
  }
  return colors;
}

void read_fce3_colors(Reader file, FceHeader& header) {
  const std::uint32_t count = read_slots_used(file, fce_color_slots, "primary colours");
  const auto primary = read_color_slots<std::uint32_t>(file, "primary colours");
  const std::uint32_t secondary_count = read_slots_used(file, fce_color_slots, "secondary colours");
  const auto secondary = read_color_slots<std::uint32_t>(file, "secondary colours");
  for (std::uint32_t i = 0; i < count; ++i) {
    header.colors.push_back({.primary = primary[i], .secondary = secondary[i], .has_secondary = i < secondary_count});
  }
}

void read_fce4_colors(Reader file, FceHeader& header) {
  const std::uint32_t count = read_slots_used(file, fce_color_slots, "colours");
  const auto primary = read_color_slots<std::uint8_t>(file, "primary colours");
  const auto interior = read_color_slots<std::uint8_t>(file, "interior colours");
  const auto secondary = read_color_slots<std::uint8_t>(file, "secondary colours");
  const auto hair = read_color_slots<std::uint8_t>(file, "hair colours");
  for (std::uint32_t i = 0; i < count; ++i) {
    header.colors.push_back({primary[i], secondary[i], interior[i], hair[i]});
  }
}

/// FCE3 has no magic, so these checks are also what tells it from other files.
void check_fce_tables(const FceHeader& header, std::uint64_t file_size) {
  std::array tables{std::pair(header.positions_at, header.vertices * sizeof(glm::vec3)),
                    std::pair(header.normals_at, header.vertices * sizeof(glm::vec3)),
                    std::pair(header.triangles_at, header.triangles * fce_triangle_size)};
  std::ranges::sort(tables);
  std::uint64_t end = 0;
  for (const auto& [offset, size] : tables) {
    if (offset < end) {
      fail(Code::malformed, "offset {:#x}: the tables of vertices and triangles overlap", offset);
    }
    end = offset + size;
  }
  if (end > file_size) {
    fail(Code::truncated, "the tables of vertices and triangles end at {:#x}, but the data ends at {:#x}", end,
         file_size);
  }
  std::uint64_t triangles = 0;
  for (const auto& [number, part] : std::views::enumerate(header.parts)) {
    triangles += part.triangles;
    const bool fits = std::uint64_t{part.first_vertex} + part.vertices <= header.vertices &&
                      std::uint64_t{part.first_triangle} + part.triangles <= header.triangles;
    if (part.triangles > 0 && (!fits || triangles > header.triangles)) {
      fail(Code::malformed, "part {} reaches past the model's {} vertices or {} triangles", number, header.vertices,
           header.triangles);
    }
  }
  if (triangles == 0) {
    fail(Code::malformed, "no part has a triangle");
  }
}

FceHeader read_fce_header(Reader file, std::uint64_t file_size) {
  const std::uint32_t magic = file.u32("version");
  if (magic == fce_motor_city_magic) {
    file.reject(Code::unsupported, "the FCE4M models of Motor City Online are not read");
  }
  FceHeader header{.layout = magic == fce4_magic ? fce4_layout : fce3_layout};
  file.seek(header.layout.counts, "counts");
  header.triangles = file.u32("triangles");
  header.vertices = file.u32("vertices");
  file.u32("textures");
  header.positions_at = header.layout.end + file.u32("offset of the positions");
  header.normals_at = header.layout.end + file.u32("offset of the normals");
  header.triangles_at = header.layout.end + file.u32("offset of the triangles");
  file.seek(header.layout.dummies, "dummies");
  const std::uint32_t dummies = read_slots_used(file, fce_dummy_slots, "dummies");
  header.dummies = file.records(fce_dummy_slots, sizeof(glm::vec3), "dummies").array<glm::vec3>(dummies, "dummies");
  header.parts = read_part_ranges(file);
  const auto read_colors = magic == fce4_magic ? read_fce4_colors : read_fce3_colors;
  read_colors(file.at(header.layout.colors, "colours"), header);
  check_fce_tables(header, file_size);
  return header;
}

FceShape read_fce_shape(const Reader& file, std::uint64_t positions_at, std::uint64_t normals_at, std::uint64_t count) {
  FceShape shape;
  shape.positions = file.at(positions_at, "positions").array<glm::vec3>(count, "positions");
  shape.normals = file.at(normals_at, "normals").array<glm::vec3>(count, "normals");
  return shape;
}

std::vector<FceTriangle> read_fce_triangles(const Reader& file, const FceHeader& header, const FcePartRange& part) {
  if (part.triangles == 0) {
    return {};
  }
  Reader records = file.at(header.triangles_at + part.first_triangle * fce_triangle_size, "triangles")
                       .records(part.triangles, fce_triangle_size, "triangles");
  std::vector<FceTriangle> triangles(part.triangles);
  for (FceTriangle& triangle : triangles) {
    triangle.page = records.u32();
    check_limit(std::uint64_t{triangle.page} + 1, limits::fce_pages, "texture pages");
    for (std::uint32_t& vertex : triangle.vertices) {
      vertex = records.u32();
      if (vertex >= part.vertices) {
        records.reject(Code::malformed, "a triangle uses vertex {} of {}", vertex, part.vertices);
      }
      vertex += part.first_vertex;
    }
    records.skip(12);
    triangle.flags = records.u32();
    const glm::vec3 u = records.vec3();
    const glm::vec3 v = records.vec3();
    triangle.uvs = {glm::vec2(u.x, v.x), glm::vec2(u.y, v.y), glm::vec2(u.z, v.z)};
  }
  return triangles;
}

/// Spares nearly every foreign file the cost of an exception.
bool may_be_fce(const Probe& file) {
  if (file.source.size() <= fce3_layout.end) {
    return false;
  }
  const Reader head(file.head);
  const std::uint64_t dummies_at = head.at(0).u32() == fce4_magic ? fce4_layout.dummies : fce3_layout.dummies;
  const std::uint32_t parts = head.at(dummies_at + 4 + fce_dummy_slots * sizeof(glm::vec3)).u32();
  return parts > 0 && parts <= fce_part_slots;
}

void describe_fce(const FceFile& model, Outline outline) {
  outline.set("version", model.version == FceVersion::fce3 ? "FCE3" : "FCE4");
  outline.set("vertices", model.shape.positions.size());
  outline.set("colors", model.colors.size());
  const Outline parts = outline.child("parts");
  for (const FcePart& part : model.parts) {
    const Outline entry = parts.child(part.name);
    entry.set("pivot", part.pivot);
    entry.set("triangles", part.triangles.size());
  }
  for (const FceDummy& dummy : model.dummies) {
    parts.child(dummy.name).set("dummy", dummy.position);
  }
}

}  // namespace

Match probe_fce(const Probe& file) {
  if (may_be_fce(file) && attempt([&] { return read_fce_header(Reader(file.head), file.source.size()); })) {
    return Match::certain;
  }
  return namesake_if_text(file);
}

FceFile read_fce(const Source& source, Outline outline) {
  const Blob bytes = source.read();
  const Reader file(bytes.bytes(), std::endian::little, outline);
  const FceHeader header = read_fce_header(file, file.size());
  FceFile model{.version = header.layout.version, .colors = header.colors};
  model.shape = read_fce_shape(file, header.positions_at, header.normals_at, header.vertices);
  if (model.version == FceVersion::fce4) {
    Reader offsets = file.at(0x34);
    const std::uint64_t positions_at = header.layout.end + offsets.u32("offset of the damaged positions");
    const std::uint64_t normals_at = header.layout.end + offsets.u32("offset of the damaged normals");
    model.damaged_shape =
        within("damage", [&] { return read_fce_shape(file, positions_at, normals_at, header.vertices); });
  }
  Reader names = file.at(header.layout.names, "names");
  Reader dummy_names = names.records(fce_dummy_slots, fce_name_size, "names of the dummies");
  for (const glm::vec3 position : header.dummies) {
    model.dummies.emplace_back(std::string(dummy_names.text(fce_name_size, "name of a dummy")), position);
  }
  for (const FcePartRange& range : header.parts) {
    FcePart part{.name = std::string(names.text(fce_name_size, "name of a part")), .pivot = range.pivot};
    part.triangles = within(part.name, [&] { return read_fce_triangles(file, header, range); });
    model.parts.push_back(std::move(part));
  }
  if (outline) {
    describe_fce(model, outline);
  }
  return model;
}

}  // namespace ripkit::ea
