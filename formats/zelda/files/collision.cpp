#include "zelda/files/collision.hpp"

#include "base/attempt.hpp"
#include "ripkit/text.hpp"

namespace ripkit::zelda {
namespace {

constexpr std::size_t polygon_size = 16;
constexpr std::size_t no_camera = 0xFF;
/// The games keep a path's number in one byte.
constexpr std::size_t most_paths = 256;

/// Nothing if it uses a vertex that is not there.
std::optional<Polygon> read_polygon(Reader record, const std::vector<glm::i16vec3>& vertices) {
  Polygon polygon{record.u16()};
  const glm::uvec3 words = record.vector<3, std::uint16_t>();
  polygon.flags = bits(words[0], 13, 3) | bits(words[1], 13, 1) << 3U;
  for (int i = 0; i < 3; ++i) {
    const std::size_t vertex = bits(words[i], 0, 13);
    if (vertex >= vertices.size()) {
      return std::nullopt;
    }
    polygon.corners[i] = vertices[vertex];
  }
  polygon.normal = record.vector<3, std::int16_t>();
  return polygon;
}

std::vector<Polygon> read_polygons(Reader records, const std::vector<glm::i16vec3>& vertices,
                                   Diagnostics& diagnostics) {
  std::vector<Polygon> polygons;
  while (!records.at_end()) {
    if (const std::optional<Polygon> polygon = read_polygon(records.take(polygon_size), vertices)) {
      polygons.push_back(*polygon);
    }
  }
  if (const std::size_t lost = records.size() / polygon_size - polygons.size(); lost > 0) {
    diagnostics.warn(Code::malformed,
                     fmt::format("header command 03: {} left out, for using a vertex past the {} that there are",
                                 counted(lost, "polygon"), vertices.size()));
  }
  return polygons;
}

void read_surface_types(const File& scene, Address address, Collision& collision) {
  for (const Polygon& polygon : collision.polygons) {
    collision.types.resize(std::max<std::size_t>(collision.types.size(), polygon.type + 1U));
  }
  Reader records = scene.records(address, collision.types.size(), 8, "surface types");
  for (SurfaceType& type : collision.types) {
    type = {records.u32(), records.u32()};
  }
}

WaterBox read_water_box(Reader& record) {
  WaterBox box{record.vector<3, std::int16_t>(), record.vector<2, std::int16_t>()};
  record.skip(2);
  box.properties = record.u32();
  return box;
}

std::size_t count_cameras(const Header& header, const Collision& collision, std::size_t also_used) {
  std::size_t count = 0;
  const auto use = [&](std::size_t index) { count = index < no_camera ? std::max(count, index + 1) : count; };
  use(also_used);
  for (const SurfaceType& type : collision.types) {
    use(type.camera());
  }
  for (const WaterBox& box : collision.water_boxes) {
    use(box.camera());
  }
  for (const Actor& spawn : header.spawns) {
    use(bits(spawn.parameters, 0, 8));
  }
  for (const Transition& transition : header.transitions) {
    std::ranges::for_each(transition.cameras, use);
  }
  return count;
}

float degrees_of_view(int stored) {
  return stored <= 0 ? 60 : static_cast<float>(stored) / (stored <= 360 ? 1.F : 100.F);
}

}  // namespace

Collision read_collision(const File& scene, Address address, Diagnostics& diagnostics, Outline outline) {
  Reader header = scene.at(address, "the collision header");
  header.describe_in(outline);
  header.skip(12, "bounds");
  Collision collision;
  const auto pointer = [&](std::string_view what) { return collision.starts.emplace_back(header.u32(what)); };
  const auto list = [&](std::string_view what) {
    const std::size_t count = header.u16("count");
    header.skip(2);
    return std::pair(pointer(what), count);
  };
  const auto [vertex_list, vertex_count] = list("vertex address");
  const auto [polygon_list, polygon_count] = list("polygon address");
  const Address type_list = pointer("surface type address");
  collision.cameras = pointer("camera address");
  const auto [box_list, box_count] = list("water box address");

  std::vector<glm::i16vec3> vertices;
  try_piece("header command 03: the list of polygons", diagnostics, [&] {
    vertices = scene.records(vertex_list, vertex_count, 6, "vertices").array<glm::i16vec3>(vertex_count, "vertices");
    collision.polygons =
        read_polygons(scene.records(polygon_list, polygon_count, polygon_size, "polygons"), vertices, diagnostics);
  });
  try_piece("header command 03: the list of surface types", diagnostics,
            [&] { read_surface_types(scene, type_list, collision); });
  try_piece("header command 03: the list of water boxes", diagnostics, [&] {
    for (Reader records = scene.records(box_list, box_count, 16, "water boxes"); !records.at_end();) {
      collision.water_boxes.push_back(read_water_box(records));
    }
  });
  outline.set("vertices", vertices.size());
  outline.set("polygons", collision.polygons.size());
  return collision;
}

std::vector<std::uint16_t> read_exits(const File& scene, Address address, const Collision& collision) {
  std::uint32_t count = 0;
  for (const SurfaceType& type : collision.types) {
    count = std::max(count, type.exit());
  }
  std::vector<std::uint16_t> exits;
  for (Reader records = scene.records(address, address == 0 ? 0 : count, 2, "exits"); !records.at_end();) {
    exits.push_back(records.u16());
  }
  return exits;
}

std::vector<FixedCamera> read_cameras(const File& scene, const Header& header, const Collision& collision,
                                      std::size_t also_used) {
  constexpr std::uint32_t crawlspace = 0x1E;
  constexpr std::size_t pose_size = 18;
  std::vector<FixedCamera> cameras;
  const std::size_t count = count_cameras(header, collision, also_used);
  Address at = collision.cameras;
  if (at != 0 && count > 0) {
    scene.records(at, 1, 8, "their list");
  }
  for (std::size_t index = 0; index < count && scene.holds(at, 8); ++index, at += 8) {
    Reader record = scene.at(at, "a camera");
    const std::uint32_t setting = record.u16();
    const std::int16_t triples = record.i16();
    const Address data = record.u32();
    if (data != 0 && !scene.holds(data)) {
      break;
    }
    if (triples == 3 && setting != crawlspace && scene.holds(data, pose_size)) {
      Reader pose = scene.at(data, "a camera");
      cameras.push_back({index, setting, pose.vector<3, std::int16_t>(), pose.vector<3, std::int16_t>(),
                         degrees_of_view(pose.i16()), pose.i16()});
    }
  }
  return cameras;
}

std::vector<Path> read_paths(const File& scene, Address address, Address end, const Collision& collision,
                             Diagnostics& diagnostics) {
  const auto stop_at = [&](Address start) { end = start > address ? std::min(end, start) : end; };
  std::ranges::for_each(collision.starts, stop_at);
  if (address != 0) {
    scene.at(address, "their list");
  }
  std::vector<Path> paths;
  for (Address at = address; at < end && scene.holds(at, 8) && at - address < most_paths * 8; at += 8) {
    Reader record = scene.at(at, "a path");
    const std::uint32_t first_word = record.u32();
    const std::size_t count = first_word >> 24U;
    const Address points = record.u32();
    if (count == 0 || n64::segment_of(points) != scene_segment) {
      break;
    }
    // What follows the list can look like a path, but then its padding is seldom clear.
    if (!scene.holds(points, count * sizeof(Path::value_type)) && bits(first_word, 0, 24) != 0) {
      break;
    }
    try_piece(fmt::format("header command 0D: path {}", (at - address) / 8), diagnostics,
              [&] { paths.push_back(scene.at(points, "a path").array<Path::value_type>(count, "a path")); });
    stop_at(points);
  }
  return paths;
}

}  // namespace ripkit::zelda
