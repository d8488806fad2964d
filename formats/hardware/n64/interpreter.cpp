#include "hardware/n64/interpreter.hpp"

#include <numbers>

#include "model/geometry.hpp"

namespace ripkit::n64 {
namespace {

namespace mode {
constexpr std::uint32_t cull_front = 0x200;
constexpr std::uint32_t cull_back = 0x400;
constexpr std::uint32_t fog = 0x10000;
constexpr std::uint32_t lighting = 0x20000;
constexpr std::uint32_t texgen = 0x40000;
constexpr std::uint32_t linear_texgen = 0x80000;
constexpr std::uint32_t smooth = 0x200000;
}  // namespace mode

constexpr float steps_per_texel = 32;

/// Stored for row vectors, so reading it in order gives GLM's matrix for column vectors.
glm::mat4 read_matrix(Reader wholes) {
  Reader fractions = wholes.at(matrix_size / 2);
  glm::mat4 matrix(1);
  for (int column = 0; column < 4; ++column) {
    matrix[column] =
        glm::vec4(wholes.vector<4, std::int16_t>()) + glm::vec4(fractions.vector<4, std::uint16_t>()) / 65536.F;
  }
  return matrix;
}

bool fits_fixed_point(const glm::mat4& matrix) {
  bool fits = true;
  for (int i = 0; i < 16; ++i) {
    fits &= std::abs(matrix[i / 4][i % 4]) <= 32768;
  }
  return fits;
}

/// From 0 to 1. The hardware takes the normal as the camera sees it; the world's stands in for that.
glm::vec2 reflection_of(glm::vec3 normal, bool linear) {
  const glm::vec2 across = glm::clamp(glm::vec2(normal), -1.F, 1.F);
  return linear ? glm::vec2(std::acos(-across.x), std::acos(-across.y)) / std::numbers::pi_v<float>
                : (across + 1.F) / 2.F;
}

}  // namespace

void Batch::renumber_textures(std::span<const Index> merged) {
  for (std::optional<Sampling>& tile : surface.tiles) {
    if (tile && tile->texture) {
      tile->texture = merged[*tile->texture];
    }
  }
}

Interpreter::Interpreter(Segments segments, DrawResources& resources, Diagnostics& diagnostics, Outline listing)
    : segments_(std::move(segments)),
      resources_(resources),
      diagnostics_(diagnostics),
      listing_(listing),
      rdp_(segments_, resources) {}

Location Interpreter::find(Address address, std::size_t size, Gap::Kind kind) {
  const Location found = segments_.find(address);
  if (found.bytes.size() < size) {
    resources_.accesses.miss({kind, segment_of(address)}, found, size);
    return {};
  }
  return found;
}

void Interpreter::account_for(Command command, Address address) {
  if (++resources_.commands_run > resources_.limits.commands) {
    fail(Code::limit, "address {:08X}: the display lists loop or multiply, and pass the limit of {} commands", address,
         resources_.limits.commands);
  }
  if (listing_.verbose() && listed_.insert(address).second) {
    listing_.field(address, mnemonic_of(command), operands_of(command));
  }
}

void Interpreter::call(Address list, std::size_t depth) {
  if (depth > resources_.limits.list_depth) {
    fail(Code::limit, "address {:08X}: display lists call one another past the limit of {} deep", list,
         resources_.limits.list_depth);
  }
  if (segment_of(list) < segment_count && bits(resources_.watched_segments, segment_of(list), 1) != 0) {
    calls_ |= 1U << segment_of(list);
    current_batch_.reset();
  }
  Reader commands = find(list, Command::size, Gap::Kind::list).reader();
  while (commands.remaining() >= Command::size) {
    const Address here = list + static_cast<Address>(commands.position());
    const Command command{commands.u32(), commands.u32()};
    account_for(command, here);
    if (!command.exists()) {
      diagnostics_.warn(Code::unsupported,
                        fmt::format("address {:08X}: {:02X} is no F3DZEX2 command, so the rest of its list is left out",
                                    here, command.w0 >> 24U));
      return;
    }
    if (command.op() == Op::end_list) {
      return;
    }
    if (command.op() == Op::list && bits(command.w0, 16, 8) == 0) {
      call(command.w1, depth + 1);
    } else if (command.op() == Op::list || command.op() == Op::branch_z) {
      // A branch on depth leads to the model for close by.
      list = command.op() == Op::list ? command.w1 : branch_target_;
      commands = find(list, Command::size, Gap::Kind::list).reader();
    } else {
      execute(command);
    }
    const Address next = list + static_cast<Address>(commands.position());
    if (commands.position() > 0 && commands.remaining() < Command::size && !lacks_only_its_end(command, list, next)) {
      find(next, Command::size, Gap::Kind::list);
    }
  }
}

/// The editor SharpOcarina can drop a G_ENDDL that would end the file. It puts a list right after its vertices and
/// their bounding box, if any. So nothing else is lost if the last of those vertices have all been drawn.
bool Interpreter::lacks_only_its_end(Command last, Address list, Address next) {
  constexpr std::size_t file_alignment = 16;
  constexpr Address box_size = 8 * vertex_size;
  const bool draws = last.op() == Op::triangle || last.op() == Op::two_triangles;
  const bool took_last_vertices = vertices_end_ == list || (vertices_end_ == box_ && box_ + box_size == list);
  return draws && took_last_vertices && offset_of(next) % file_alignment == 0 && segments_.find(next).bytes.empty() &&
         std::ranges::all_of(slots_, [](const Slot& slot) { return !slot.awaits_triangle; });
}

void Interpreter::execute(Command command) {
  constexpr std::uint32_t segment_table = 6;
  const auto [w0, w1] = command;
  switch (command.op()) {
    case Op::vertices:
      return load_vertices(command);
    case Op::modify_vertex:
      return modify_vertex(command);
    case Op::triangle:
      return draw(w0);
    case Op::two_triangles:
    case Op::quad:
      draw(w0);
      return draw(w1);
    case Op::matrix:
      return change_matrix(command);
    case Op::pop_matrix:
      return matrices_.resize(matrices_.size() - std::min(w1 / matrix_size, matrices_.size() - 1));
    case Op::cull_list:
      box_ = vertices_start_;
      for (Slot& slot : slots_) {
        slot.awaits_triangle = false;
      }
      return;
    case Op::half_1:
      branch_target_ = w1;
      return;
    case Op::move_word:
      if (bits(w0, 16, 8) == segment_table) {
        segments_.bind(bits(w0, 2, 14), segments_.find(w1));
      }
      return;
    case Op::texture:
      texture_ = command;
      break;
    case Op::geometry_mode:
      geometry_mode_ = (geometry_mode_ & bits(w0, 0, 24)) | w1;
      break;
    default:
      calls_ = command.op() == Op::tile_size ? 0 : calls_;
      rdp_.execute(command);
  }
  current_batch_.reset();
}

void Interpreter::change_matrix(Command command) {
  const bool pushes = bits(command.w0, 0, 1) == 0;
  const bool replaces = bits(command.w0, 1, 1) != 0;
  const bool projects = bits(command.w0, 2, 1) != 0;
  if (projects) {
    return;
  }
  if (const std::optional<std::uint16_t> joint = replaces ? joint_at(command.w1) : std::nullopt) {
    (pushes ? matrices_.emplace_back() : matrices_.back()) = Transform{glm::mat4(1), *joint};
    return;
  }
  const Location stored = find(command.w1, matrix_size, Gap::Kind::matrix);
  const glm::mat4 given = stored.bytes.empty() ? glm::mat4(1) : read_matrix(stored.reader());
  const Transform result{replaces ? given : matrices_.back().matrix * given, matrices_.back().joint};
  if (!fits_fixed_point(result.matrix)) {
    fail(Code::malformed, "the matrix at {:08X} overflows the hardware's numbers", command.w1);
  }
  (pushes ? matrices_.emplace_back() : matrices_.back()) = result;
}

void Interpreter::move_to(const Rig& rig, std::uint16_t joint) {
  rig_ = &rig;
  matrices_.back() = Transform{glm::mat4(1), joint};
}

std::optional<std::uint16_t> Interpreter::joint_at(Address matrix) const {
  const std::size_t slot = offset_of(matrix) / matrix_size;
  const bool is_slot = rig_ != nullptr && segment_of(matrix) == rig_->segment && slot < rig_->slots.size();
  return is_slot ? std::optional(rig_->slots[slot]) : std::nullopt;
}

glm::mat4 Interpreter::current_matrix() const {
  const auto& [matrix, joint] = matrices_.back();
  if (rig_ == nullptr) {
    return matrix;
  }
  return rig_->model * (joint < rig_->joints.size() ? rig_->joints[joint] * matrix : matrix);
}

void Interpreter::load_vertices(Command command) {
  const std::size_t count = bits(command.w0, 12, 8);
  const std::size_t end = bits(command.w0, 1, 7);
  if (count > end || end > slots_.size()) {
    diagnostics_.warn(Code::unsupported,
                      fmt::format("vertices are loaded outside the {} slots of F3DZEX2", slots_.size()));
    slots_ = {};
    return;
  }
  Reader records = find(command.w1, count * vertex_size, Gap::Kind::vertices).reader();
  vertices_start_ = command.w1;
  vertices_end_ = command.w1 + static_cast<Address>(count * vertex_size);
  const glm::mat4 matrix = current_matrix();
  for (Slot& slot : std::span(slots_).subspan(end - count, count)) {
    slot = {.geometry_mode = geometry_mode_, .loaded = !records.at_end(), .awaits_triangle = true};
    if (slot.loaded) {
      read_vertex(records, matrix, slot.vertex);
    }
  }
}

void Interpreter::read_vertex(Reader& record, const glm::mat4& matrix, Vertex& vertex) const {
  const glm::vec2 raw_scale(bits(texture_.w1, 16, 16), bits(texture_.w1, 0, 16));
  // The largest scale stands for 1.
  const glm::vec2 scale = (raw_scale + glm::step(65535.F, raw_scale)) / 65536.F;
  // Single reads take less than half the time of Reader::vector. Braces keep their order.
  vertex.position = matrix * glm::vec4{record.i16(), record.i16(), record.i16(), 1};
  const std::uint16_t spare = record.u16();
  vertex.joint = matrices_.back().joint == Rig::own_joints ? spare : matrices_.back().joint;
  vertex.st = glm::vec2{record.i16(), record.i16()} / steps_per_texel * scale;
  vertex.color = {record.u8(), record.u8(), record.u8(), record.u8()};
  vertex.lit = (geometry_mode_ & mode::lighting) != 0;
  if (vertex.lit) {
    const glm::vec<3, std::int8_t> stored(vertex.color.r, vertex.color.g, vertex.color.b);
    vertex.normal = unit_or(glm::mat3(matrix) * glm::vec3(stored), glm::vec3(0));
    if ((geometry_mode_ & mode::texgen) != 0) {
      vertex.st = reflection_of(vertex.normal, (geometry_mode_ & mode::linear_texgen) != 0) * raw_scale / 64.F;
    }
  }
}

void Interpreter::modify_vertex(Command command) {
  constexpr std::uint32_t color_field = 0x10;
  constexpr std::uint32_t st_field = 0x14;
  if (bits(command.w0, 1, 15) >= slots_.size()) {
    return;
  }
  Slot& slot = slots_[bits(command.w0, 1, 15)];
  const auto byte = [&](unsigned low) { return static_cast<std::uint8_t>(command.w1 >> low); };
  const auto half = [&](unsigned low) { return static_cast<std::int16_t>(command.w1 >> low); };
  if (bits(command.w0, 16, 8) == color_field) {
    slot.vertex.color = {byte(24), byte(16), byte(8), byte(0)};
    slot.vertex.lit = false;
  } else if (bits(command.w0, 16, 8) == st_field) {
    slot.vertex.st = glm::vec2(half(16), half(0)) / steps_per_texel;
  }
  slot.batch.reset();
}

void Interpreter::draw(std::uint32_t corner_bits) {
  std::array<Slot*, 3> corners{};
  for (unsigned i = 0; i < 3; ++i) {
    const std::size_t number = bits(corner_bits, 17 - 8 * i, 7);
    if (number >= slots_.size() || !slots_[number].loaded) {
      diagnostics_.warn(Code::repaired, "triangles whose vertices were never loaded are left out");
      return;
    }
    corners[i] = &slots_[number];
  }
  if ((geometry_mode_ & mode::cull_front) != 0) {
    if ((geometry_mode_ & mode::cull_back) != 0) {
      return;
    }
    std::swap(corners[1], corners[2]);
  }
  const Index number = batch_for(corners[0]->geometry_mode);
  Batch& batch = batches_[number];
  const bool flat = (geometry_mode_ & mode::smooth) == 0;
  for (Slot* corner : corners) {
    corner->awaits_triangle = false;
    if (corner->batch != number || flat) {
      corner->index = static_cast<std::uint32_t>(batch.vertices.size());
      Vertex& vertex = batch.vertices.emplace_back((flat ? corners[0] : corner)->vertex);
      if (flat) {
        vertex.position = corner->vertex.position;
        vertex.st = corner->vertex.st;
        vertex.joint = corner->vertex.joint;
      }
      const bool lacks_normal = vertex.lit && vertex.normal == glm::vec3(0);
      if (lacks_normal) {
        vertex.normal =
            unit_or(face_normal(corners[0]->vertex.position, corners[1]->vertex.position, corners[2]->vertex.position),
                    {0, 1, 0});
      }
      corner->batch = flat || lacks_normal ? std::nullopt : std::optional(number);
    }
    batch.indices.push_back(corner->index);
  }
}

Index Interpreter::batch_for(std::uint32_t vertex_mode) {
  if (current_batch_ && vertex_mode == current_mode_) {
    return *current_batch_;
  }
  const bool textured = bits(texture_.w0, 1, 7) != 0;
  Surface surface =
      rdp_.surface(textured ? std::optional(bits(texture_.w0, 8, 3)) : std::nullopt, (vertex_mode & mode::fog) != 0);
  surface.double_sided = (geometry_mode_ & (mode::cull_front | mode::cull_back)) == 0;
  surface.lit = (vertex_mode & mode::lighting) != 0;
  surface.reflects = surface.lit && (vertex_mode & mode::texgen) != 0;
  surface.calls = calls_;
  const auto [found, is_new] = batch_of_surface_.try_emplace(surface, batches_.size());
  if (is_new) {
    check_limit(batch_of_surface_.size(), resources_.limits.materials, "materials");
    batches_.push_back({surface});
  }
  current_mode_ = vertex_mode;
  return *(current_batch_ = found->second);
}

}  // namespace ripkit::n64
