#include "builders/ea/tracks.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_int3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

namespace ripkit::build::ea {
namespace {

glm::ivec3 fixed_point(glm::vec3 point) { return {glm::round(point * 65536.F)}; }
glm::i16vec3 short_point(glm::vec3 point, float unit = 256) { return {glm::round(point * unit)}; }

void put_track_keys(Writer& file, const std::vector<TrackKey>& keys, unsigned delay) {
  file.u16(keys.size()).u16(delay);
  for (const TrackKey& key : keys) {
    file.put(fixed_point(key.position)).put(key.rotation);
  }
}

void put_frd_vertices(Writer& file, const std::vector<FrdFile::Vertex>& vertices) {
  for (const FrdFile::Vertex& vertex : vertices) {
    file.put(vertex.position);
  }
  for (const FrdFile::Vertex& vertex : vertices) {
    file.u8(vertex.color.b).u8(vertex.color.g).u8(vertex.color.r).u8(vertex.color.a);
  }
}

void put_frd_faces(Writer& file, const TrackFaces& faces) {
  file.u32(faces.size());
  for (const TrackFace& face : faces) {
    file.put(glm::u16vec4(face.vertices)).u16(face.texture).u16(0).u8(face.flags).u8(0xF9);
  }
}

void put_frd_polygon_set(Writer& file, const FrdFile::Block& block) {
  for (const TrackFaces& list : block.lists) {
    if (!list.empty()) {
      file.u32(list.size());
    }
    put_frd_faces(file, list);
  }
  for (const TrackFaces& layer : block.layers) {
    file.u32(layer.size());
    if (!layer.empty()) {
      put_frd_faces(file.u32(2).u32(4).u32(1), layer);  // a mention of a placed object, then one of the layer's own
    }
  }
}

void put_frd_object(Writer& file, const FrdFile::Object& object) {
  if (object.keys.size() > 1) {
    put_track_keys(file.u32(3).zeros(28), object.keys, object.delay);
  } else {
    file.u32(4).zeros(8).put(object.keys.at(0).position).zeros(4);
  }
  put_frd_vertices(file.u32(object.vertices.size()), object.vertices);
  put_frd_faces(file, object.faces);
}

void put_trk_faces(Writer& file, const TrackFaces& faces) {
  for (const TrackFace& face : faces) {
    file.u16(face.texture).u16(0xFFFF).put(glm::u8vec4(face.vertices));
  }
}

Buffer trk_section(unsigned id, std::size_t count, const Writer& records) {
  return Writer().u32(8 + records.size()).u16(id).u16(count).bytes(records.data()).data();
}

std::vector<Buffer> trk_sections(const TrkObjects& scenery, unsigned objects_id) {
  Writer models;
  for (const TrkObjects::Model& model : scenery.models) {
    const std::size_t start = models.size();
    models.u32(0).u16(model.vertices.size()).u16(model.faces.size());
    for (const glm::vec3 vertex : model.vertices) {
      models.put(short_point(vertex));
    }
    put_trk_faces(models, model.faces);
    models.zeros(2).patch_u32(start, models.size() - start);
  }
  Writer objects;
  for (const TrkObjects::Object& object : scenery.objects) {
    if (object.keys.size() > 1) {
      put_track_keys(objects.u16(8 + 20 * object.keys.size()).u8(3).u8(object.model), object.keys, object.delay);
    } else {
      objects.u16(16).u8(1).u8(object.model).put(fixed_point(object.keys.at(0).position));
    }
  }
  return {trk_section(objects_id, scenery.objects.size(), objects), trk_section(8, scenery.models.size(), models)};
}

/// A table of offsets that count from `base`, and then the pieces.
void put_with_offsets(Writer& file, const std::vector<Buffer>& pieces, std::size_t base) {
  const std::size_t table = file.size();
  file.zeros(4 * pieces.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    file.patch_u32(table + 4 * i, file.size() - base).bytes(pieces[i]);
  }
}

Buffer trk_block(const TrkFile::Block& block, std::size_t number) {
  Writer file;
  file.zeros(8).u32(2).u32(number).zeros(52).u16(block.shared).zeros(4).u16(block.vertices.size() - block.shared);
  for (const TrackFaces& list : block.lists) {
    file.u16(list.size());
  }
  for (const glm::vec3 vertex : block.vertices) {
    file.put(short_point(vertex));
  }
  for (const TrackFaces& list : block.lists) {
    put_trk_faces(file, list);
  }
  file.patch_u32(64, file.size() - 64);
  put_with_offsets(file, trk_sections(block.scenery, 18), 0);
  return file.patch_u32(0, file.size()).patch_u32(4, file.size()).data();
}

void put_tri_chunk(Writer& file, const TriFile::Chunk& chunk) {
  file.text("TRKD").u32(276).zeros(5).u8(chunk.has_fence ? 0x50 : 0);
  file.bytes(Buffer(10, static_cast<std::uint8_t>(chunk.texture)));
  for (int i = 0; i < 4 * 11; ++i) {
    const int point = i % 11;
    const int step = point <= 5 ? std::min(point, 1) : -1;
    file.put(short_point({step, 0, 0}, 128));
  }
}

}  // namespace

Entry picture_entry(std::string name, const Pixels& pixels) {
  Writer data;
  for (const Rgba color : pixels.colors()) {
    data.u8(color.b).u8(color.g).u8(color.r).u8(color.a);
  }
  return {std::move(name), {Record{0x7D, pixels.width(), pixels.height(), data.data()}}};
}

Buffer FrdFile::bytes() const {
  Writer file;
  file.u32(0xBEEF0135).zeros(24).u32(blocks.size() - 1);
  for (const Block& block : blocks) {
    file.put(glm::vec3(1)).zeros(48).u32(block.vertices.size()).zeros(20);
    put_frd_vertices(file, block.vertices);
    file.zeros(1204).u32(1).u32(1).u32(1).u32(1).u32(1).u32(1).u32(block.lights.size()).zeros(84);
    for (const glm::vec3 light : block.lights) {
      file.put(fixed_point(light)).u32(7);
    }
  }
  for (const Block& block : blocks) {
    put_frd_polygon_set(file, block);
  }
  file.zeros(16 * blocks.size()).u32(objects.size());
  for (const Object& object : objects) {
    put_frd_object(file, object);
  }
  file.u32(textures.size());
  for (const Texture& texture : textures) {
    file.zeros(8).put(texture.uvs[0]).put(texture.uvs[1]).put(texture.uvs[2]).put(texture.uvs[3]);
    file.u32(texture.flags).u8(texture.is_lane ? 1 : 0).u16(texture.picture);
  }
  return file.data();
}

Buffer TrkFile::bytes() const {
  Writer file;
  file.text("TRAC").u32(22).zeros(16).u32(1).u32(blocks.size()).u32(36 + 12 * blocks.size());
  std::vector<Buffer> pieces;
  for (const Block& block : blocks) {
    file.put(fixed_point(block.centre));
    pieces.push_back(trk_block(block, pieces.size()));
  }
  const std::size_t group = file.size();
  put_with_offsets(file.u32(0).u32(blocks.size()).u32(0), pieces, group);
  return file.patch_u32(group, file.size() - group).data();
}

Buffer ColFile::bytes() const {
  Writer entries;
  for (const glm::uvec2 texture : textures) {
    entries.u16(texture.x).u16(texture.y).zeros(texture_size - 4);
  }
  Writer line;
  for (const glm::vec3 point : centre_line) {
    line.put(fixed_point(point)).zeros(24);
  }
  std::vector<Buffer> sections = trk_sections(scenery, 7);
  sections.push_back(trk_section(2, textures.size(), entries));
  sections.push_back(trk_section(15, centre_line.size(), line));
  Writer file;
  put_with_offsets(file.text("COLL").u32(11).u32(0).u32(sections.size()), sections, 16);
  return file.patch_u32(8, file.size()).data();
}

Buffer orip_of(const std::vector<OripFace>& faces) {
  Writer polygons;
  Writer textures;
  Writer vertices;
  Writer texels;
  Writer corners;
  for (const OripFace& face : faces) {
    polygons.u8(0x80 | face.positions.size()).u8(face.flags | (face.texels.empty() ? 0 : 0x10));
    polygons.u16(textures.size() / 20).u32(corners.size() / 4).u32(corners.size() / 4 + face.positions.size());
    textures.zeros(8).text(face.picture, 12);
    for (const glm::ivec3 position : face.positions) {
      corners.u32(vertices.size() / 12);
      vertices.put(position);
    }
    for (const glm::ivec2 texel : face.texels) {
      corners.u32(texels.size() / 8);
      texels.put(texel);
    }
  }
  Writer file;
  file.text("ORIP", 44).text("_model", 68);
  file.patch_u32(16, vertices.size() / 12).patch_u32(24, file.size()).bytes(vertices.data());
  file.patch_u32(28, texels.size() / 8).patch_u32(32, file.size()).bytes(texels.data());
  file.patch_u32(36, faces.size()).patch_u32(40, file.size()).bytes(polygons.data());
  file.patch_u32(56, faces.size()).patch_u32(60, file.size()).bytes(textures.data());
  file.patch_u32(80, file.size()).bytes(corners.data());
  return file.patch_u32(4, file.size()).data();
}

Buffer TriFile::bytes() const {
  Writer file;
  file.u32(0x11).u16(is_circuit ? chunks.size() : 0).u16(chunks.size()).zeros(36).u32(0).u32(288).zeros(2392);
  for (std::size_t row = 0; row < 4 * chunks.size(); ++row) {
    file.zeros(7).u8(row % 4 == 0 ? chunks[row / 4].mode : 3).put(fixed_point({0, 0, 6 * row}));
    file.zeros(4).u16(heading).zeros(10);
  }
  file.zeros(90644 - file.size()).u32(kinds.size()).u32(props.size()).text("SJBO", 12);
  for (const Kind& kind : kinds) {
    file.u8(0).u8(kind.type).u8(kind.ids.x).u8(kind.ids.y).put(fixed_point(kind.size));
  }
  for (const Prop& prop : props) {
    file.put(prop.row).u8(prop.kind).u8(prop.angle).u32(0).put(short_point(prop.offset));
  }
  for (const Chunk& chunk : chunks) {
    put_tri_chunk(file, chunk);
  }
  return file.data();
}

}  // namespace ripkit::build::ea
