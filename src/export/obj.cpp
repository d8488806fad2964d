#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "base/color.hpp"
#include "base/names.hpp"
#include "export/number_printer.hpp"
#include "export/obj_materials.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

/// A draw, and the numbers that its first position, UV and normal have in the file. 0 is none.
struct Part {
  Draw draw;
  std::string heading;
  Texture mapping;
  /// Importers drop or shift the colours of a file in which only some vertices have one.
  bool needs_color = false;
  std::size_t first_position = 0;
  std::size_t first_uv = 0;
  std::size_t first_normal = 0;
};

enum class Statement { heading, position, uv, normal, element };

/// Lines `begin` to `end` of one kind in one part.
struct Run {
  const Part* part;
  Statement statement;
  std::size_t begin;
  std::size_t end;
};

/// Runs that one thread prints into one piece of the file.
struct Block {
  static constexpr std::size_t most_lines = 4096;
  /// Six numbers as far as a NumberPrinter reaches, or nine indices, with the rest of their line.
  static constexpr std::size_t longest_line = 120;

  std::vector<Run> runs;
  std::size_t lines = 0;
  std::size_t heading_bytes = 0;
};

float without_negative_zero(float number) { return number + 0.F; }
float display_color(float linear) { return std::floor(to_srgb(linear) * 1000.F + 0.5F) / 1000.F; }

template <float (*Change)(float) = without_negative_zero, int Length>
char* print_numbers(char* out, const glm::vec<Length, float>& vector) {
  thread_local const auto printer = std::make_unique<NumberPrinter<Change>>();
  for (int i = 0; i < Length; ++i) {
    out = printer->print(out, vector[i]);
  }
  return out;
}

char* print_positions(char* out, const Run& run) {
  const Draw& draw = run.part->draw;
  const std::vector<glm::vec4>& colors = draw.primitive->colors;
  for (std::size_t i = run.begin; i < run.end; ++i) {
    *out++ = 'v';
    out = print_numbers(out, glm::vec3(draw.world * glm::vec4(draw.primitive->positions[i], 1)));
    if (!colors.empty()) {
      out = print_numbers<display_color>(out, glm::vec3(colors[i]));
    } else if (run.part->needs_color) {
      out = std::ranges::copy(std::string_view(" 1 1 1"), out).out;
    }
    *out++ = '\n';
  }
  return out;
}

char* print_uvs(char* out, const Run& run) {
  const Texture& mapping = run.part->mapping;
  for (std::size_t i = run.begin; i < run.end; ++i) {
    // Two finite numbers can have a product that is not.
    const glm::vec2 uv =
        glm::clamp(run.part->draw.primitive->uv_sets[mapping.uv_set][i] * mapping.uv_scale, -1e30F, 1e30F);
    out = print_numbers(std::copy_n("vt", 2, out), glm::vec2(uv.x, 1 - uv.y));
    *out++ = '\n';
  }
  return out;
}

char* print_normals(char* out, const Run& run) {
  const glm::mat3 turn = normal_matrix(run.part->draw.world);
  const bool turned = turn != glm::mat3(1);
  for (std::size_t i = run.begin; i < run.end; ++i) {
    const glm::vec3 normal = run.part->draw.primitive->normals[i];
    out = print_numbers(std::copy_n("vn", 2, out), turned ? unit_or(turn * normal, normal) : normal);
    *out++ = '\n';
  }
  return out;
}

char* print_index(char* out, char separator, std::size_t index) {
  *out++ = separator;
  return std::to_chars(out, out + 10, static_cast<std::uint32_t>(index)).ptr;
}

char* print_faces(char* out, const Run& run) {
  const Part& part = *run.part;
  const std::array<std::size_t, 3> corners =
      mirrors(part.draw.world) ? std::array<std::size_t, 3>{0, 2, 1} : std::array<std::size_t, 3>{0, 1, 2};
  for (std::size_t face = run.begin; face < run.end; ++face) {
    *out++ = 'f';
    for (const std::size_t corner : corners) {
      const std::uint32_t vertex = part.draw.primitive->indices[face * 3 + corner];
      out = print_index(out, ' ', part.first_position + vertex);
      if (part.first_uv != 0) {
        out = print_index(out, '/', part.first_uv + vertex);
      } else if (part.first_normal != 0) {
        *out++ = '/';
      }
      if (part.first_normal != 0) {
        out = print_index(out, '/', part.first_normal + vertex);
      }
    }
    *out++ = '\n';
  }
  return out;
}

char* print_segments(char* out, const Run& run) {
  const Primitive& primitive = *run.part->draw.primitive;
  const std::size_t step = primitive.topology == Topology::lines ? 2 : 1;
  for (std::size_t segment = run.begin; segment < run.end; ++segment) {
    *out++ = 'l';
    out = print_index(out, ' ', run.part->first_position + primitive.indices[segment * step]);
    out = print_index(out, ' ', run.part->first_position + primitive.indices[segment * step + 1]);
    *out++ = '\n';
  }
  return out;
}

char* print(char* out, const Run& run) {
  switch (run.statement) {
    case Statement::heading:
      return std::ranges::copy(run.part->heading, out).out;
    case Statement::position:
      return print_positions(out, run);
    case Statement::uv:
      return print_uvs(out, run);
    case Statement::normal:
      return print_normals(out, run);
    case Statement::element:
      return run.part->draw.primitive->topology == Topology::triangles ? print_faces(out, run)
                                                                       : print_segments(out, run);
  }
  return out;
}

Blob print(const Block& block) {
  // Not zeroed: most of it is never touched.
  const auto scratch = std::make_unique_for_overwrite<char[]>(block.lines * Block::longest_line + block.heading_bytes);
  char* end = scratch.get();
  for (const Run& run : block.runs) {
    end = print(end, run);
  }
  return Blob::own(std::string(scratch.get(), end));
}

std::size_t element_count(const Primitive& primitive) {
  const std::size_t indices = primitive.indices.size();
  return primitive.topology == Topology::line_strip ? indices - 1
                                                    : indices / (primitive.topology == Topology::lines ? 2 : 3);
}

/// Numbers the vertices of all parts, and cuts their lines into blocks.
class Layout {
 public:
  void add(Part& part) {
    const Primitive& primitive = *part.draw.primitive;
    const std::size_t vertices = primitive.positions.size();
    add_lines(part, Statement::heading, 1);
    blocks_.back().heading_bytes += part.heading.size();
    part.first_position = std::exchange(next_position_, next_position_ + vertices);
    add_lines(part, Statement::position, vertices);
    if (!primitive.uv_sets.empty()) {
      const auto [found, is_new] = first_uvs_.try_emplace(&primitive, next_uv_);
      part.first_uv = found->second;
      if (is_new) {  // instances share their UVs
        next_uv_ += vertices;
        add_lines(part, Statement::uv, vertices);
      }
    }
    if (!primitive.normals.empty()) {
      part.first_normal = std::exchange(next_normal_, next_normal_ + vertices);
      add_lines(part, Statement::normal, vertices);
    }
    add_lines(part, Statement::element, element_count(primitive));
  }

  const std::vector<Block>& blocks() const { return blocks_; }

 private:
  void add_lines(const Part& part, Statement statement, std::size_t count) {
    for (std::size_t begin = 0; begin < count;) {
      Block& block =
          blocks_.empty() || blocks_.back().lines == Block::most_lines ? blocks_.emplace_back() : blocks_.back();
      const std::size_t lines = std::min(count - begin, Block::most_lines - block.lines);
      block.runs.push_back({&part, statement, begin, begin + lines});
      block.lines += lines;
      begin += lines;
    }
  }

  std::vector<Block> blocks_;
  std::unordered_map<const Primitive*, std::size_t> first_uvs_;
  std::size_t next_position_ = 1;
  std::size_t next_uv_ = 1;
  std::size_t next_normal_ = 1;
};

std::vector<Part> parts_of(const Scene& scene, const std::vector<std::string>& material_names) {
  std::vector<Part> parts;
  UniqueNames object_names;
  const std::vector<Draw> draws = draws_of(scene);
  const bool colored = std::ranges::any_of(draws, [](const Draw& draw) { return !draw.primitive->colors.empty(); });
  for (const Draw& draw : draws) {
    Part part{.draw = draw, .needs_color = colored};
    if (parts.empty() || parts.back().draw.node != draw.node) {
      part.heading = fmt::format("o {}\n", object_names.claim(plain_word(draw.node->name)));
    }
    const std::optional<Index> material = draw.primitive->material;
    if (!scene.materials.empty()) {
      part.heading += fmt::format("usemtl {}\n", material ? material_names[*material] : material_names.back());
    }
    if (material) {
      part.mapping = scene.materials[*material].base_texture.value_or(Texture{});
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

/// All that printing the file takes. The layout points into the parts, and those into the scene.
struct ObjText {
  std::shared_ptr<const Scene> scene;
  std::vector<Part> parts;
  Layout layout;
};

}  // namespace

DeferredExport write_obj(const Model& model) {
  std::vector<OutputFile> files;
  // By this line a later run tells a whole file from one that was cut short.
  const Blob last_line = Blob::own(std::string("# end\n"));
  std::string preamble = "# ripkit\n";
  MaterialLibrary library = material_library(model);
  if (!model.scene->materials.empty()) {
    files.push_back({plain_word(model.stem) + ".mtl", {Blob::own(std::move(library.text)), last_line}});
    preamble += fmt::format("mtllib {}\n", files.back().name);
  }
  files.emplace_back(model.stem + ".obj");

  const auto text = std::make_shared<ObjText>(model.scene, parts_of(*model.scene, library.names));
  for (Part& part : text->parts) {
    text->layout.add(part);
  }
  const auto piece = [text, first_lines = Blob::own(std::move(preamble)), last_line](std::size_t i) {
    const std::vector<Block>& blocks = text->layout.blocks();
    return i == 0 ? first_lines : i <= blocks.size() ? print(blocks[i - 1]) : last_line;
  };
  return {std::move(files), DeferredPieces(text->layout.blocks().size() + 2, piece)};
}

}  // namespace ripkit
