#pragma once

#include "hardware/n64/rdp_state.hpp"

namespace ripkit::n64 {

struct Vertex {
  glm::vec3 position{0};
  /// In texels, before any tile has moved or scaled them.
  glm::vec2 st{0};
  /// Only the alpha counts if the vertex is lit.
  Rgba color{};
  bool lit = false;
  /// That of the matrix under which it was loaded.
  std::uint16_t joint = 0;
  /// Of length 1 if the vertex is lit.
  glm::vec3 normal{0};
};

/// The triangles of one surface, counter-clockwise.
struct Batch {
  Surface surface;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  /// Points the surface at another store, given what TextureStore::merge() returned.
  void renumber_textures(std::span<const Index> merged);
};

/// The matrices that a game's code works out for a figure. Its lists switch among them as they load vertices.
struct Rig {
  /// In the place of a joint: the vertices are posed already, and each has its joint in its record's spare field.
  static constexpr std::uint16_t own_joints = UINT16_MAX;

  /// Applied last.
  glm::mat4 model{1};
  std::vector<glm::mat4> joints;
  /// The segment that is an array of matrices, and the joint of each of those.
  unsigned segment = 0;
  std::vector<std::uint16_t> slots;
};

/// Runs F3DZEX2 display lists as if all were on screen and close by, and collects their triangles.
class Interpreter {
 public:
  /// A verbose `listing` gets each command that runs, once.
  Interpreter(Segments segments, DrawResources& resources, Diagnostics& diagnostics, Outline listing);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// For commands other than calls, jumps and returns.
  void execute(Command command);
  /// State carries over from one list to the next.
  void run(Address list) { call(list, 0); }
  void bind(unsigned segment, const Location& start) { segments_.bind(segment, start); }
  /// What follows is drawn at `joint`. `rig` must outlive the interpreter.
  void move_to(const Rig& rig, std::uint16_t joint);
  /// In the order in which their surfaces were first drawn.
  std::vector<Batch> finish() && { return std::move(batches_); }

 private:
  struct Slot {
    Vertex vertex;
    std::uint32_t geometry_mode = 0;
    bool loaded = false;
    bool awaits_triangle = false;
    /// The batch that last took a copy of the vertex, and where it put it.
    std::optional<Index> batch;
    std::uint32_t index = 0;
  };

  struct Transform {
    /// Relative to the joint.
    glm::mat4 matrix{1};
    std::uint16_t joint = 0;
  };

  void call(Address list, std::size_t depth);
  bool lacks_only_its_end(Command last, Address list, Address next);
  Location find(Address address, std::size_t size, Gap::Kind kind);
  void account_for(Command command, Address address);

  void change_matrix(Command command);
  std::optional<std::uint16_t> joint_at(Address matrix) const;
  glm::mat4 current_matrix() const;
  void load_vertices(Command command);
  /// Fills `vertex` in place, because copying what was just written field by field stalls the processor.
  void read_vertex(Reader& record, const glm::mat4& matrix, Vertex& vertex) const;
  void modify_vertex(Command command);
  void draw(std::uint32_t corner_bits);
  Index batch_for(std::uint32_t vertex_mode);

  Segments segments_;
  DrawResources& resources_;
  Diagnostics& diagnostics_;
  Outline listing_;
  std::set<Address> listed_;

  RdpState rdp_;
  const Rig* rig_ = nullptr;
  std::vector<Transform> matrices_{Transform{}};
  std::array<Slot, 32> slots_;
  std::uint32_t geometry_mode_ = 0;
  Command texture_{};
  Address branch_target_ = 0;
  std::uint32_t calls_ = 0;
  /// Where the vertices of the latest load lie, and those of the latest bounding box.
  Address vertices_start_ = 0;
  Address vertices_end_ = 0;
  Address box_ = 0;

  std::vector<Batch> batches_;
  std::map<Surface, Index> batch_of_surface_;
  /// Holds until the state changes, for vertices that were loaded in `current_mode_`.
  std::optional<Index> current_batch_;
  std::uint32_t current_mode_ = 0;
};

}  // namespace ripkit::n64
