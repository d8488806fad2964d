#include "ubisoft/files/moeg.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "ubisoft/files/moeg_physics.hpp"
#include "ubisoft/files/self_check.hpp"

namespace ripkit::ubisoft::moeg {
namespace {

struct Dialect {
  ModelVersion version;
  Game game;
};

constexpr std::array dialects{Dialect{{"MOEG 97.50", "Watch Dogs"}, Game::watch_dogs},
                              Dialect{{"MOEG 137.70", "Watch Dogs 2"}, Game::watch_dogs_2},
                              Dialect{{"MOEG 149.70", "Watch Dogs: Legion"}, Game::legion}};

constexpr std::uint16_t no_parent = 0xFFFF;
/// Legion's vehicles are reported to have this much more somewhere in front of their materials.
constexpr std::size_t vehicle_bytes = 28;

/// Lists of eight floats, of unknown meaning.
void read_odd_tables(Stream& file, Outline outline) {
  Array rows;
  for (std::uint32_t left = file.count(4, "odd table count"); left > 0; --left) {
    const std::uint32_t count = file.count(32, "odd table rows");
    file.skip_words(std::uint64_t{count} * 8, "odd table");
    if (outline) {
      rows.emplace_back(count);
    }
  }
  outline.set("odd table rows", std::move(rows));
}

Scales read_scales(Stream& file, Outline outline) {
  Scales scales{glm::vec3(file.f32("position bias")), glm::vec3(file.f32("position scale"))};
  file.f32("height");
  scales.uv_bias = file.f32("UV bias");
  scales.uv_scale = file.f32("UV scale");
  const std::vector<float> others = file.aligned(4).array<float>(14, "bounds");
  outline.set("position bias and scale", glm::vec2(scales.position_bias.x, scales.position_scale.x));
  outline.set("uv bias and scale", glm::vec2(scales.uv_bias, scales.uv_scale));
  outline.set("bounds and others", array_of(others));
  return scales;
}

std::size_t read_lod_count(Stream& file, Game game) {
  const auto is_possible = [](std::uint32_t count) { return count >= 1 && count <= limits::xbg_lods; };
  if (game == Game::legion && !is_possible(Stream(file).aligned(4).u32())) {
    file.reader().skip(vehicle_bytes, "further header fields");
  }
  const std::uint32_t count = file.u32("LOD count");
  if (!is_possible(count)) {
    file.reader().reject(count == 0 ? Code::malformed : Code::limit, "expected from 1 to {} levels of detail, found {}",
                         limits::xbg_lods, count);
  }
  return count;
}

void read_distances(Stream& file, std::size_t lod_count, Outline outline) {
  outline.set("lod distances", array_of(file.aligned(4).array<float>(lod_count, "LOD distances")));
  outline.set("cull distance", file.f32("cull distance"));
  file.u32("flags");
  const std::uint32_t first = file.u32("first low-end LOD");
  if (first > lod_count) {
    file.reader().reject(Code::malformed, "the second list of distances starts at LOD {} of {}", first, lod_count);
  }
  outline.set("second distances", array_of(file.aligned(4).array<float>(lod_count - first, "second distances")));
}

std::vector<MaterialEntry> read_materials(Stream& file, Game game) {
  const std::uint32_t count = file.count(8, "material count");
  check_limit(count, limits::xbg_materials, "materials");
  std::vector<MaterialEntry> materials(count);
  for (MaterialEntry& material : materials) {
    const bool is_odd_word = file.aligned(4).offset() % 8 != 0;
    const std::uint32_t first = file.u32("path hash");
    if (game != Game::watch_dogs) {
      // The hash has 64 bits. That a zero in front of it is padding to 8 is a guess, so it is not required.
      file.skip_words(is_odd_word && first == 0 ? 2 : 1, "path hash");
    }
    material.path = file.string("material path");
    material.shader = game == Game::watch_dogs ? "" : file.name("shader").text;
  }
  return materials;
}

/// Finds the material list by its first path.
std::optional<Stream> search_materials(Reader file) {
  constexpr std::size_t count_hash_and_length = 16;
  const std::size_t path = chars_of(file.rest()).find("graphics\\_materials\\");
  if (path == std::string_view::npos || path < count_hash_and_length + 4) {
    return std::nullopt;
  }
  const std::size_t start = file.position() + path - count_hash_and_length;
  return Stream(file.at(Stream(file.at(start)).u32() == 0 ? start - 4 : start));
}

std::vector<MaterialEntry> read_distances_and_materials(Stream& file, const File& model, Outline outline) {
  const std::optional<Stream> found = model.game == Game::legion ? search_materials(file.reader()) : std::nullopt;
  const auto walk = [&] {
    read_distances(file, model.lod_count, outline);
    return read_materials(file, model.game);
  };
  if (!found) {
    return walk();
  }
  if (auto materials = attempt(walk); materials && !materials->empty() && materials->front().path.contains('\\')) {
    return std::move(*materials);
  }
  file = *found;
  return read_materials(file, model.game);
}

/// Reads the material slots, which give the materials their readable names.
void name_materials(Stream& file, std::vector<MaterialEntry>& materials, Outline outline) {
  for (std::uint32_t left = file.count(12, "material slot count"); left > 0; --left) {
    const std::string_view name = file.name("slot name").text;
    if (const std::uint32_t i = file.u32("slot material"); i < materials.size() && materials[i].name.empty()) {
      materials[i].name = name;
    }
  }
  for (MaterialEntry& material : materials) {
    if (material.name.empty()) {
      material.name = file_stem(file_stem(material.path));
    }
    const Outline line = outline.child(material.name);
    line.set("path", material.path);
    if (!material.shader.empty()) {
      line.set("shader", material.shader);
    }
  }
}

std::vector<glm::mat4> read_bind_matrices(Stream& file) {
  file.u32("root matrix");
  const std::uint32_t count = file.u32("matrix count");
  return read_matrices(file.aligned(count > 0 ? 16 : 4), count);
}

bool has_skeleton(Stream& file) {
  const std::uint32_t count = file.u32("skeleton count");
  if (count > 1) {
    file.reader().reject(Code::malformed, "expected 0 or 1 skeletons, found {}", count);
  }
  return count == 1;
}

void read_skeleton(Stream& file, File& model, Outline outline) {
  model.bones.resize(file.count(44, "bone count"));
  check_limit(model.bones.size(), no_parent, "bones");
  std::vector<std::uint16_t> matrix_indices;
  for (Bone& bone : model.bones) {
    file.u32("bone LOD");
    bone.transform = from_z_up(Trs{file.aligned(4).vec3("translation"), read_rotation(file.aligned(4))});
    if (const std::uint16_t parent = file.u16("parent"); parent != no_parent) {
      if (parent >= model.bones.size()) {
        file.reader().reject(Code::malformed, "a bone's parent is {}, but there are {}", parent, model.bones.size());
      }
      bone.parent = parent;
    }
    matrix_indices.push_back(file.u16("matrix index"));
    bone.name = file.name("bone name").text;
    outline.child(bone.name).set("matrix", matrix_indices.back());
  }
  const std::vector<glm::mat4> matrices = read_bind_matrices(file);
  model.bones_by_matrix.resize(matrices.size());
  for (Index i = 0; i < model.bones.size(); ++i) {
    if (const Index matrix = matrix_indices[i]; matrix < matrices.size() && !model.bones_by_matrix[matrix]) {
      model.bones_by_matrix[matrix] = static_cast<std::uint16_t>(i);
      model.bones[i].inverse_bind = matrices[matrix];
    }
  }
}

void read_rig(Stream& file, File& model, Outline outline) {
  model.palettes.resize(file.count(4, "palette count"));
  for (Palette& palette : model.palettes) {
    palette.assign_range(file.reader().array<std::uint16_t>(file.u32("palette size"), "palette"));
  }
  outline.set("palettes", model.palettes.size());
  if (has_skeleton(file)) {
    read_skeleton(file, model, outline.child("bones"));
  }
  // A palette holds matrix indices, which are not positions in the list of bones.
  for (Palette& palette : model.palettes) {
    for (std::optional<std::uint16_t>& slot : palette) {
      slot = *slot < model.bones_by_matrix.size() ? model.bones_by_matrix[*slot] : std::nullopt;
    }
  }
}

/// The later games' palettes and skeleton are not understood, so they only go into the outline.
void describe_later_rig(Stream& file, Outline outline) {
  const std::size_t rows = file.u16("unknown table rows");
  const std::uint16_t form = file.u16("unknown table form");
  const std::size_t row_size = form == 1 ? 18 : form == 2 ? 20 : form == 8 ? 16 : 8;
  outline.set("unknown table", Object{{"rows", rows}, {"form", form}});
  file.reader().skip(form == 0 ? 8 : rows * row_size, "unknown table");
  if (has_skeleton(file)) {
    const Outline bones = outline.child("bones");
    for (std::uint32_t left = file.count(56, "bone count"); left > 0; --left) {
      file.skip_words(12, "bone transform");
      bones.child(file.name("bone name").text);
    }
  }
  outline.set("bind matrices", read_bind_matrices(file).size());
}

MeshTable walk_to_records(Stream file, const File& model) {
  skip_physics(file, model.game);
  file.reader().describe_in({});
  return read_records(file, model.game, model.lod_count);
}

MeshTable find_first_records(const Stream& file, const File& model) {
  // Descriptions differ on whether a file without a skeleton still has an empty list of matrices.
  return read_either(model.bones.empty(), [&](bool has_matrices) {
    Stream rest = file;
    if (has_matrices) {
      read_bind_matrices(rest);
    }
    return walk_to_records(rest, model);
  });
}

MeshTable find_later_records(Stream file, const File& model, Outline outline) {
  auto records = attempt([&] {
    Stream walked = file;
    describe_later_rig(walked, outline);
    return walk_to_records(walked, model);
  });
  if (records) {
    return std::move(*records);
  }
  file.reader().describe_in({});
  std::optional<MeshTable> found = search_records(file, model.game, model.lod_count);
  if (!found) {
    fail(records.error().code(), "{}; a search found no mesh records either", records.error().what());
  }
  outline.set("mesh records", "found by search");
  return std::move(*found);
}

void read_header(Stream& file, File& model, Outline outline) {
  file.skip_words(4, "unknown");
  outline.set("meshes", file.u32("mesh record count"));
  if (model.game == Game::watch_dogs) {
    file.skip_words(2, "unknown");
  } else {
    read_odd_tables(file, outline);
  }
  model.scales = read_scales(file, outline);
  model.lod_count = read_lod_count(file, model.game);
  model.materials = read_distances_and_materials(file, model, outline);
  name_materials(file, model.materials, outline.child("materials"));
  model.skins.resize(file.count(8, "skin count"));
  for (std::string_view& skin : model.skins) {
    skin = file.name("skin name").text;
  }
  outline.set("skins", array_of(model.skins));
}

void read_sections(Stream file, File& model, Outline outline) {
  read_header(file, model, outline);
  if (model.game == Game::watch_dogs) {
    read_rig(file, model, outline);
    model.records = find_first_records(file, model);
  } else {
    model.records = find_later_records(file, model, outline);
  }
  for (Index i = 0; outline && i < model.lod_count; ++i) {
    describe(model.records.lods[i], outline.child(fmt::format("lod {}", i)));
  }
  if (model.game != Game::legion) {
    model.placement = read_placement(model.records, model.game);
    outline.set("lods in the xbgmip", std::ranges::count_if(model.placement->buffers, std::logical_not{}));
  }
}

}  // namespace

File read(const Blob& bytes, const ReadContext& context) {
  const Outline outline = context.outline;
  Reader file(bytes.bytes(), std::endian::little, outline);
  const std::string label = read_label(file, "MOEG", outline);
  const Dialect& dialect = dialect_of(label, dialects, outline);
  File model{ModelFile{bytes, dialect.version}, dialect.game, std::string(file_stem(context.source.name()))};
  within(model.version.title(), [&] { read_sections(Stream(file), model, outline); });
  for (const MeshRecord& mesh : std::views::join(model.records.lods)) {
    for (const Range& range : mesh.ranges) {
      model.part_names.push_back(range.name.text);
      // One mod tool writes 0 for every checksum.
      if (range.name.hash != 0 && !range.name.matches_hash()) {
        report(Fault{"names", "a part's name does not match its checksum"}, Strictness::warn, context.diagnostics);
      }
    }
  }
  return model;
}

}  // namespace ripkit::ubisoft::moeg
