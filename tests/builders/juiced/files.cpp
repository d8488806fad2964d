#include "builders/juiced/files.hpp"

#include <cmath>
#include <numeric>

#include "builders/canvas.hpp"
#include "codec/deflate.hpp"
#include "juiced/files/dat.hpp"

namespace ripkit::build::juiced {
namespace {

constexpr std::size_t name_size = 32;
constexpr std::size_t ddt_header_size = 44;

void put_xbox_slots(Writer& file, const std::vector<Element>& elements) {
  constexpr std::array<unsigned, 4> slot_usages{0, 10, 3, 5};
  for (std::size_t slot = 0; slot < 16; ++slot) {
    const auto found =
        slot < slot_usages.size() ? std::ranges::find(elements, slot_usages[slot], &Element::usage) : elements.end();
    if (found == elements.end()) {
      file.u32(0).u32(0).u32(0x02).u32(0);
    } else {
      file.u32(0).u32(found->offset).u32(found->type == 1 ? 0x22 : found->type == 2 ? 0x32 : 0x40).u32(0);
    }
  }
}

void put_declaration(Writer& file, const std::vector<Element>& elements, Declaration form) {
  if (form != Declaration::uncounted) {
    file.u32(form == Declaration::zero_count ? 0 : elements.size() + (form == Declaration::counted ? 1 : 0));
  }
  for (const Element& element : elements) {
    file.u16(0).u16(element.offset).u8(element.type).u8(0).u8(element.usage).u8(element.usage_index);
  }
  if (form != Declaration::unterminated) {
    file.u32(0xFF).u32(0x11);
  }
}

void put_vertices(Writer& file, const Geometry& geometry, Declaration form) {
  if (form == Declaration::xbox) {
    put_xbox_slots(file, geometry.elements);
  } else {
    put_declaration(file, geometry.elements, form);
  }
  file.u32(geometry.stride).u32(geometry.vertices.size() / geometry.stride).bytes(geometry.vertices);
}

void put_indices(Writer& file, const std::vector<std::uint16_t>& indices) {
  file.u32(indices.size()).bytes(bytes_of(indices));
}

/// The centre is off the origin, to catch a reader that takes it for a translation.
void put_sphere(Writer& file) { file.put(glm::vec4(10, 20, 30, 1)).f32(1000); }

void put_bounds(Writer& file) {
  put_sphere(file);
  file.put(glm::vec3(-500)).put(glm::vec3(500));
}

void put_node(Writer& file, const TreeNode& node) {
  file.text(node.name, name_size).bytes(bytes_of(node.matrix));
  if (node.light) {
    file.u32(2).u32(node.light->size()).text(*node.light);
  } else {
    file.u32(0).text(node.mesh, name_size);
  }
  file.u32(node.children.size());
  for (const TreeNode& child : node.children) {
    put_node(file, child);
  }
}

void put_node(Writer& file, const PropNode& node) {
  file.bytes(bytes_of(node.world)).u32(node.prop).u32(node.children.size());
  for (const PropNode& child : node.children) {
    put_node(file, child);
  }
}

}  // namespace

Geometry points(const std::vector<glm::vec3>& positions, std::vector<std::uint16_t> indices) {
  return {{{0, 2, 0}}, 12, Writer().bytes(bytes_of(positions)).data(), std::move(indices)};
}

Geometry geometry_of(const Primitive& shape) {
  struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    std::uint32_t damage;
    glm::vec2 uv;
  };
  const glm::vec3 mirror(-1, 1, 1);
  std::vector<Vertex> vertices;
  for (std::size_t i = 0; i < shape.positions.size(); ++i) {
    vertices.push_back(
        {shape.positions[i] * mirror * 100.F, shape.normals[i] * mirror, 0x00FFFFFF, shape.uv_sets[0][i]});
  }
  Geometry geometry{{{0, 2, 0}, {12, 2, 3}, {24, 4, 10}, {28, 1, 5}},
                    sizeof(Vertex),
                    Writer().bytes(bytes_of(vertices)).data(),
                    {shape.indices.begin(), shape.indices.end()}};
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
    std::swap(geometry.indices[i + 1], geometry.indices[i + 2]);
  }
  return geometry;
}

Geometry as_strip(Geometry list) {
  std::vector<std::uint16_t> strip;
  for (std::size_t i = 0; i < list.indices.size(); i += 3) {
    const std::uint16_t* corner = &list.indices[i];
    if (i > 0) {
      strip.insert(strip.end(), {strip.back(), corner[0], corner[0]});
    }
    strip.insert(strip.end(), corner, corner + 3);
  }
  list.indices = std::move(strip);
  return list;
}

Matrix placed(glm::vec3 at, float turn, glm::vec3 scale) {
  const float cosine = std::cos(turn);
  const float sine = std::sin(turn);
  // clang-format off
  return {cosine * scale.x, 0,       -sine * scale.z,  -100 * at.x,
          0,                scale.y, 0,                100 * at.y,
          sine * scale.x,   0,       cosine * scale.z, 100 * at.z,
          0,                0,       0,                1};
  // clang-format on
}

Buffer d8g_of(const std::vector<Group>& groups) {
  Writer file;
  file.u32(groups.size());
  for (const Group& group : groups) {
    file.u32(group.kind).u32(group.meshes.size());
    for (const LayerMesh& mesh : group.meshes) {
      put_sphere(file.u32(mesh.material));
      file.put(mesh.range);
      if (mesh.six_ranges) {
        file.put(glm::vec4(0, 1e8F, 0, 1e7F));
      }
      put_vertices(file, mesh.geometry, mesh.declaration);
      if (group.kind != Group::line_strip) {
        put_indices(file, mesh.geometry.indices);
      }
      file.u32(mesh.instances.size()).bytes(bytes_of(mesh.instances));
    }
  }
  return file.data();
}

Buffer d8m_of(const std::vector<ModelPart>& parts, Declaration declaration) {
  std::vector<std::uint16_t> pool;
  Writer records;
  for (const ModelPart& part : parts) {
    if (const auto* name = std::get_if<std::string>(&part.material)) {
      records.text(*name, name_size);
    } else {
      records.u32(std::get<std::uint32_t>(part.material)).bytes(Buffer(name_size - 4, 0xCD));
    }
    put_bounds(records.u32(pool.size()).u32(part.geometry.indices.size()).u32(part.strip ? 0 : 1));
    put_vertices(records.put(part.range).u32(part.flags), part.geometry, declaration);
    pool.insert(pool.end(), part.geometry.indices.begin(), part.geometry.indices.end());
  }
  Writer file;
  put_indices(file, pool);
  put_bounds(file.u32(parts.size()).bytes(records.data()));
  return file.data();
}

Buffer early_d8m_of(const std::vector<ModelPart>& parts, std::size_t record_size) {
  constexpr std::size_t stride = 36;
  std::vector<std::uint16_t> pool;
  Writer vertices;
  Writer records;
  for (const ModelPart& part : parts) {
    const std::size_t first = vertices.size() / stride;
    records.text(std::get<std::string>(part.material), name_size).u32(pool.size()).u32(part.geometry.indices.size());
    records.u32(first).u32(part.geometry.vertices.size() / stride);
    put_bounds(record_size == 96 ? records.u32(part.strip ? 0 : 1) : records);
    vertices.bytes(part.geometry.vertices);
    for (const std::uint16_t index : part.geometry.indices) {
      pool.push_back(static_cast<std::uint16_t>(first + index));
    }
  }
  Writer file;
  put_bounds(file);
  put_indices(file.u32(vertices.size() / stride).bytes(vertices.data()), pool);
  return file.u32(parts.size()).bytes(records.data()).data();
}

Buffer boh_of(const TreeNode& root) {
  Writer file;
  put_node(file, root);
  return file.data();
}

Buffer pmd_of(std::string_view class_name, const std::vector<std::string>& lines) {
  Writer file;
  file.text("Material Program = ").text(class_name).text("\n");
  for (const std::string& line : lines) {
    file.text(line).text("\n");
  }
  return file.data();
}

Buffer ddt_of(std::uint32_t format, glm::uvec2 size, Bytes pixels, glm::uvec2 address) {
  return Writer().u32(format).put(size).u32(1).put(glm::uvec3(2)).put(address).f32(-1.5F).u32(0).bytes(pixels).data();
}

Buffer ddt_of(const Pixels& pixels, Encoding encoding) {
  const glm::uvec2 size(pixels.width(), pixels.height());
  if (encoding != Encoding::argb) {
    const bool alpha = encoding == Encoding::dxt5;
    return ddt_of(alpha ? 0x35545844 : 0x31545844, size, blocks_of(pixels, alpha));
  }
  Writer data;
  for (const Rgba color : pixels.colors()) {
    data.u8(color.b).u8(color.g).u8(color.r).u8(color.a);
  }
  return ddt_of(21, size, data.data());
}

Buffer tdf_of(std::string_view track, const std::vector<Route>& routes) {
  Writer file;
  file.text(track, name_size).u32(routes.size());
  for (const Route& route : routes) {
    file.text(route.name + ".wld", name_size).u32(route.entries.size());
    for (const RouteEntry& entry : route.entries) {
      file.u32(entry.hidden).u32(0).text(entry.name, name_size);
    }
  }
  return file.data();
}

Buffer route_table_of(const std::vector<RouteMaterial>& materials, std::vector<std::int32_t> remap) {
  Writer file;
  file.u32(materials.size());
  for (const RouteMaterial& material : materials) {
    file.u32(material.class_id).u32(material.parameters.size());
    for (const auto& parameter : material.parameters) {
      if (const auto* text = std::get_if<std::string>(&parameter)) {
        file.u32(256).text(*text, 256);
      } else if (const auto* number = std::get_if<float>(&parameter)) {
        file.u32(4).f32(*number);
      } else {
        file.u32(4).u32(std::get<std::uint32_t>(parameter));
      }
    }
    file.u32(material.textures.size()).bytes(bytes_of(material.textures));
  }
  if (remap.empty()) {
    remap.resize(materials.size());
    std::iota(remap.begin(), remap.end(), 0);
  }
  return file.u32(remap.size()).bytes(bytes_of(remap)).data();
}

TrackTextures track_textures_of(const std::vector<std::vector<Buffer>>& tables) {
  constexpr std::size_t gap = 24;
  Writer directory;
  Writer pixels;
  std::size_t count = 0;
  directory.u32(0).u32(tables.size()).u32(0);
  for (const std::vector<Buffer>& table : tables) {
    const std::size_t start = pixels.zeros(gap).size();
    Writer entries;
    for (const Bytes ddt : table) {
      entries.u32(ddt.size() - ddt_header_size).bytes(ddt.first(ddt_header_size));
      pixels.bytes(ddt.subspan(ddt_header_size));
    }
    directory.u32(gap).u32(pixels.size() - start).u32(table.size()).bytes(entries.data());
    count += table.size();
  }
  directory.patch_u32(0, count).patch_u32(8, pixels.size() - gap * tables.size());
  // No baked light, an area, an empty culling tree and two zero words.
  return {directory.u32(0).zeros(16).u32(0).zeros(8).data(), pixels.data()};
}

Buffer dlh_of(const std::vector<Prop>& props, const std::vector<PropNode>& roots) {
  Writer file;
  file.u32(props.size());
  for (const Prop& prop : props) {
    file.u32(prop.type).text(prop.name, name_size).bytes(prop.data).u32(prop.hull_flags);
    for (int hull = 0; hull < std::popcount(prop.hull_flags); ++hull) {
      file.u32(1).zeros(16).u32(1).zeros(32).u32(1).zeros(4).u32(1).zeros(48);
    }
    file.u32(prop.properties.size()).text(prop.properties);
  }
  file.u32(roots.size());
  for (const PropNode& root : roots) {
    put_node(file, root);
  }
  return file.data();
}

Buffer dat_of(const Files& files, std::size_t chunk_size) {
  Writer file;
  file.u32(files.size()).u32(0);
  std::map<std::uint32_t, glm::uvec4> table;
  for (const auto& [name, content] : files) {
    const std::size_t start = file.size();
    const std::size_t chunks = chunk_size == 0 ? 0 : (content.size() + chunk_size - 1) / chunk_size;
    file.bytes(chunks == 0 ? content : Buffer(8 * chunks));
    for (std::size_t i = 0; i < chunks; ++i) {
      const Bytes rest = Bytes(content).subspan(i * chunk_size);
      const Buffer packed = zlib_compress(rest.first(std::min(rest.size(), chunk_size)), Effort::thorough);
      file.patch(start + 8 * i, glm::uvec2(file.size(), packed.size())).bytes(packed);
    }
    table[ripkit::juiced::name_hash(name)] = {start, chunks, chunks == 0 ? 0 : file.size() - start, content.size()};
  }
  file.patch_u32(4, file.size());
  for (const auto& [hash, entry] : table) {
    file.u32(hash).put(entry);
  }
  return file.data();
}

Files with_folder_packed(Files files, const std::string& folder) {
  Files inside;
  for (auto file = files.lower_bound(folder + "/"); file != files.end() && file->first.starts_with(folder + "/");) {
    inside[file->first.substr(folder.size() + 1)] = std::move(file->second);
    file = files.erase(file);
  }
  files[folder + ".dat"] = dat_of(inside);
  return files;
}

}  // namespace ripkit::build::juiced
