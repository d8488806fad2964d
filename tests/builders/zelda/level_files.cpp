#include "builders/zelda/level_files.hpp"

#include <glm/common.hpp>
#include <unordered_map>

#include "model/geometry.hpp"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace ripkit::build::zelda {
namespace {

constexpr std::size_t header_room = 0xC0;

Writer& put_halves(Writer& out, glm::ivec3 values) { return out.u16(values.x).u16(values.y).u16(values.z); }
Writer& put_rgb(Writer& out, Rgba color) { return out.u8(color.r).u8(color.g).u8(color.b); }

Rgba normal_bytes(glm::vec3 normal) {
  const glm::u8vec3 bytes(glm::ivec3(glm::round(normal * 127.F)));
  return {bytes.x, bytes.y, bytes.z, 255};
}

}  // namespace

Writer halves(std::initializer_list<int> values) {
  Writer out = big_endian();
  for (const int value : values) {
    out.u16(value);
  }
  return out;
}

Writer words(std::initializer_list<std::uint32_t> values) {
  Writer out = big_endian();
  for (const std::uint32_t value : values) {
    out.u32(value);
  }
  return out;
}

LevelFile::LevelFile(unsigned segment) : segment_(segment) {}

Address LevelFile::next() const { return segment_ << 24U | static_cast<Address>(header_room + data_.size()); }

Address LevelFile::add(Bytes data) {
  const Address address = next();
  data_.bytes(data).align(8);
  return address;
}

LevelFile& LevelFile::command(unsigned tag, unsigned count, std::uint32_t word) {
  commands_[tag] = {count, word};
  return *this;
}

Writer LevelFile::header() const {
  Writer header = big_endian();
  for (const auto& [tag, fields] : commands_) {
    header.u8(tag).u8(fields.first).u16(0).u32(fields.second);
  }
  return header.u8(0x14).zeros(7);
}

Buffer LevelFile::bytes() const { return header().align(header_room).bytes(data_.data()).data(); }

Writer vertex_records(const std::vector<Vertex>& vertices) {
  Writer out = big_endian();
  for (const Vertex& vertex : vertices) {
    put_halves(out, vertex.position).u16(0).u16(vertex.st.x).u16(vertex.st.y);
    put_rgb(out, vertex.color).u8(vertex.color.a);
  }
  return out;
}

Writer rgba16_of(const Pixels& pixels) {
  Writer out = big_endian();
  for (const Rgba color : pixels.colors()) {
    out.u16(color.r / 8 << 11 | color.g / 8 << 6 | color.b / 8 << 1 | color.a / 128);
  }
  return out;
}

Writer i8_of(const Pixels& pixels) {
  Writer out;
  for (const Rgba color : pixels.colors()) {
    out.u8(color.r);
  }
  return out;
}

List& List::op(std::uint32_t w0, std::uint32_t w1) {
  commands_.u32(w0).u32(w1);
  return *this;
}

List& List::combine(Equation color, Equation alpha, Equation second_color, Equation second_alpha) {
  const auto field = [](unsigned selector, unsigned width, unsigned low) {
    return (selector & ((1U << width) - 1)) << low;
  };
  return op(0xFC000000 | field(color.a, 4, 20) | field(color.c, 5, 15) | field(alpha.a, 3, 12) | field(alpha.c, 3, 9) |
                field(second_color.a, 4, 5) | field(second_color.c, 5, 0),
            field(color.b, 4, 28) | field(second_color.b, 4, 24) | field(second_alpha.a, 3, 21) |
                field(second_alpha.c, 3, 18) | field(color.d, 3, 15) | field(alpha.b, 3, 12) | field(alpha.d, 3, 9) |
                field(second_color.d, 3, 6) | field(second_alpha.b, 3, 3) | field(second_alpha.d, 3, 0));
}

List& List::tile(const Tile& tile) {
  const unsigned line = ((tile.width << std::min(tile.texels % 4, 2U)) / 2 + 7) / 8;
  const auto axis = [&](unsigned size) { return tile.mode | static_cast<unsigned>(std::bit_width(size - 1)) << 4U; };
  op(0xF5000000 | tile.texels << 19U | line << 9U | tile.tmem,
     tile.number << 24U | tile.palette << 20U | axis(tile.height) << 10U | axis(tile.width));
  return op(0xF2000000, tile.number << 24U | (tile.width - 1) << 14U | (tile.height - 1) << 2U);
}

List& List::texture(Address texels, const Tile& tile, bool interleaved) {
  // Narrower texels are loaded as 16-bit ones.
  const unsigned size = std::max(tile.texels % 4, 2U);
  const unsigned count = std::max(1U, (tile.width * tile.height << tile.texels % 4) >> size);
  const unsigned format = (tile.texels / 4 * 4 + size) << 19U;
  const unsigned row_words = std::max(1U, (tile.width << tile.texels % 4) / 16);
  const unsigned dxt = interleaved ? 0 : (2047 + row_words) / row_words;
  op(0xFD000000 | format, texels).op(0xF5000000 | format | tile.tmem, 0x07000000);
  return op(0xF3000000, 0x07000000 | std::min(count - 1, 0x7FFU) << 12U | dxt).tile(tile);
}

List& List::palette(Address colors, unsigned count, unsigned bank) {
  return op(0xFD100000, colors).op(0xF5000100 + 16 * bank, 0x07000000).op(0xF0000000, 0x07000000 | (count - 1) << 14U);
}

List& List::vertices(const std::vector<Vertex>& vertices, unsigned first_slot) {
  const auto count = static_cast<unsigned>(vertices.size());
  return op(0x01000000 | count << 12U | (first_slot + count) << 1U, file_.add(vertex_records(vertices)));
}

List& List::triangle(unsigned a, unsigned b, unsigned c) { return op(0x05000000 | a << 17U | b << 9U | c << 1U); }

List& List::one_triangle(Rgba color) {
  return vertices({{{0, 0, 0}, {0, 0}, color}, {{40, 0, 0}, {128, 0}, color}, {{0, 40, 0}, {0, 128}, color}})
      .triangle(0, 1, 2);
}

List& List::shape(const Primitive& shape, glm::vec2 texels, const std::function<Rgba(glm::vec3)>& paint) {
  paint ? clear(geometry::lighting) : set(geometry::lighting);
  for (std::size_t next = 0; next < shape.indices.size();) {
    std::vector<std::uint32_t> held;
    std::vector<Vertex> loaded;
    std::vector<unsigned> slots;
    for (; next < shape.indices.size() && (next % 3 != 0 || held.size() <= 29); ++next) {
      const std::uint32_t i = shape.indices[next];
      slots.push_back(static_cast<unsigned>(std::ranges::find(held, i) - held.begin()));
      if (slots.back() == held.size()) {
        held.push_back(i);
        loaded.push_back({glm::round(shape.positions[i]), glm::round(shape.uv_sets[0][i] * texels * 32.F),
                          paint ? paint(shape.positions[i]) : normal_bytes(shape.normals[i])});
      }
    }
    vertices(loaded);
    for (std::size_t i = 0; i < slots.size(); i += 3) {
      triangle(slots[i], slots[i + 1], slots[i + 2]);
    }
  }
  return *this;
}

Address List::end() { return file_.add(op(0xDF000000).commands_); }

void set_lists(LevelFile& room, Address opaque, Address translucent) {
  const Address entry = room.add(words({opaque, translucent}));
  room.list(0x0A, 0, words({0x00010000, entry, entry + 8}));
}

Writer actor_record(unsigned id, glm::ivec3 position, glm::ivec3 angles, unsigned parameters) {
  Writer out = big_endian().u16(id);
  return put_halves(put_halves(out, position), angles).u16(parameters);
}

Writer light_record(Rgba ambient, glm::ivec3 direction, Rgba color) {
  Writer out = big_endian();
  put_rgb(out, ambient).u8(direction.x).u8(direction.y).u8(direction.z);
  return put_rgb(out, color).zeros(6).u24(0xC8D8E8).u16(1 << 10 | 996).u16(12800);
}

void set_collision(LevelFile& scene, const CollisionParts& parts) {
  Writer vertices = big_endian();
  Writer polygons = big_endian();
  Writer types = big_endian();
  for (const auto& [type, shape] : parts.surfaces) {
    const std::size_t first = vertices.size() / 6;
    for (const glm::vec3 position : shape.positions) {
      put_halves(vertices, glm::round(position));
    }
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
      const std::span corners(&shape.indices[i], 3);
      const glm::vec3 normal = shape.normals[corners[0]];
      polygons.u16(types.size() / 8).u16(first + corners[0]).u16(first + corners[1]).u16(first + corners[2]);
      put_halves(polygons, normal * 32767.F).u16(std::lround(-glm::dot(normal, shape.positions[corners[0]])));
    }
    types.u32(type[0]).u32(type[1]);
  }
  Writer header = big_endian().zeros(12);
  header.u16(vertices.size() / 6).u16(0).u32(scene.add(vertices));
  header.u16(polygons.size() / 16).u16(0).u32(scene.add(polygons));
  header.u32(scene.add(types)).u32(parts.cameras);
  header.u16(parts.water_boxes.size() / 16).u16(0).u32(scene.add(parts.water_boxes));
  scene.list(0x03, 0, header);
}

LevelFile scene_with_rooms(unsigned count) {
  LevelFile scene(2);
  scene.list(0x04, count, Writer().zeros(std::size_t{8} * count));
  set_collision(scene, {});
  return scene;
}

Buffer jpeg_of(int width, int height) {
  Writer file;
  const auto append = [](void* out, void* data, int size) {
    static_cast<Writer*>(out)->bytes({static_cast<std::uint8_t*>(data), static_cast<std::size_t>(size)});
  };
  stbi_write_jpg_to_func(append, &file, width, height, 3, Buffer(std::size_t{3} * width * height, 128).data(), 90);
  constexpr std::size_t after_jfif = 20;
  const Bytes plain = file.data();
  return big_endian()
      .bytes(plain.first(after_jfif))
      .u16(0xFFFE)
      .u16(4)
      .u16(0xFFD9)
      .bytes(plain.subspan(after_jfif))
      .data();
}

Buffer yaz0_of(Bytes plain) {
  Writer out = big_endian().text("Yaz0").u32(plain.size()).zeros(8);
  std::unordered_map<std::string_view, std::size_t> last_seen;
  for (std::size_t at = 0; at < plain.size();) {
    Writer items = big_endian();
    unsigned flags = 0;
    for (unsigned flag = 0x80; flag != 0 && at < plain.size(); flag >>= 1U) {
      const std::size_t from = std::exchange(last_seen[chars_of(plain).substr(at, 3)], at);
      std::size_t length = 0;
      while (from < at && at - from <= 4096 && length < 273 && at + length < plain.size() &&
             plain[from + length] == plain[at + length]) {
        ++length;
      }
      if (length < 3) {
        flags |= flag;
        items.u8(plain[at++]);
        continue;
      }
      length < 18 ? items.u16((length - 2) << 12U | (at - from - 1)) : items.u16(at - from - 1).u8(length - 18);
      at += length;
    }
    out.u8(flags).bytes(items.data());
  }
  return out.data();
}

}  // namespace ripkit::build::zelda
