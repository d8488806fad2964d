#include "ea/scene/track_assembly.hpp"

#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr unsigned ticks_per_second = 64;
/// A scene allows no fewer frames than one in 1,000 seconds.
constexpr unsigned longest_delay = 999 * ticks_per_second;

}  // namespace

void TrackAssembly::add_world_mesh(const std::string& name) {
  if (const std::optional<Index> mesh = polygons_.finish_mesh(name)) {
    scene_.add(Node{.name = name, .mesh = mesh});
  }
}

void TrackAssembly::add_object(std::optional<Index> mesh, const Placement& placement) {
  if (!mesh) {
    return;
  }
  const PlacementKey& first = placement.keys.front();
  const Index node =
      add_to(objects_, {.transform = Trs{z_mirrored(first.position), z_mirrored(first.rotation)}, .mesh = mesh});
  if (placement.keys.size() == 1) {
    return;
  }
  const std::string& name = scene_.nodes[node].name;
  if (placement.delay == 0 || placement.delay > longest_delay) {
    diagnostics_.warn(Code::repaired, fmt::format("{} stands still, because its keys have the impossible delay {}",
                                                  name, placement.delay));
    return;
  }
  Channel channel{node};
  for (const PlacementKey& key : placement.keys) {
    channel.translations.push_back(z_mirrored(key.position));
    channel.rotations.push_back(z_mirrored(key.rotation));
  }
  // assimp 5.2 cannot export a file in which an animation has the name of a node.
  Animation animation{name + ".path", float{ticks_per_second} / static_cast<float>(placement.delay)};
  animation.channels.push_back(std::move(channel));
  scene_.animations.push_back(std::move(animation));
}

void TrackAssembly::add_light(glm::vec3 position, std::uint32_t type) {
  add_to(lights_, {.transform = Trs{z_mirrored(position)}, .extras = {{"type", type}}});
}

void TrackAssembly::add_centre_line(std::span<const glm::vec3> points, bool is_loop) {
  Mesh mesh{"centre_line"};
  Primitive& line = mesh.primitives.emplace_back();
  line.topology = Topology::line_strip;
  line.material = scene_.add(Material{.name = mesh.name, .base_color = {1, 0.3F, 0.02F, 1}, .unlit = true});
  for (const glm::vec3 point : points) {
    line.indices.push_back(static_cast<std::uint32_t>(line.positions.size()));
    line.positions.push_back(z_mirrored(point));
  }
  if (is_loop && points.size() > 2) {
    line.indices.push_back(0);
  }
  Node node{mesh.name};
  node.mesh = scene_.add(std::move(mesh));
  scene_.add(std::move(node));
}

Asset TrackAssembly::finish() {
  materials_.finish();
  return {.scene = std::move(scene_)};
}

Index TrackAssembly::add_to(NodeGroup& group, Node node) {
  check_limit(scene_.nodes.size() + 1, limits::nodes, "nodes");
  if (!group.node) {
    group.node = scene_.add(Node{fmt::format("{}s", group.noun)});
  }
  node.name = fmt::format("{}.{}", group.noun, group.size++);
  node.parent = group.node;
  return scene_.add(std::move(node));
}

Link link_track_file(const LinkContext& context, std::string_view role, std::string_view name,
                     const SearchPath& folders) {
  Link link(context.companions, name, folders);
  context.outline.set(fmt::format("{} from", role), link.file() ? Value(link.file()->name()) : Value());
  return link;
}

void note_texture_archive(const std::optional<Source>& archive, Diagnostics& diagnostics) {
  if (archive) {
    diagnostics.note(Code::left_out,
                     fmt::format("its textures come from {}; convert that file to get them as PNGs", archive->name()));
  }
}

}  // namespace ripkit::ea
