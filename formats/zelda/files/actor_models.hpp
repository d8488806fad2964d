// What the code of Ocarina of Time's actors draws. The rows are in actor_models.tsv.
#pragma once

#include <glm/mat4x4.hpp>

#include "zelda/files/records.hpp"

namespace ripkit::zelda {

inline constexpr unsigned common_keep_id = 1;

/// Where something lies, as the actor's code has it.
struct ObjectAddress {
  unsigned object = 0;
  /// In the NTSC releases, and in the PAL ones.
  std::array<Address, 2> by_release{};
};

/// What decides how an actor looks, its parameters aside.
struct ActorSetting {
  std::optional<unsigned> scene;
  /// The object in segment 5.
  unsigned keep = 0;
  bool adult = false;
};

/// A list or a skeleton that an actor draws, in one plain state.
struct ActorModel {
  struct Condition {
    enum class Subject { parameters, scene, keep, adult };

    Subject subject = Subject::parameters;
    std::uint32_t mask = UINT32_MAX;
    bool negated = false;
    /// Inclusive.
    std::vector<std::array<std::uint32_t, 2>> ranges;
  };

  struct LimbList {
    std::size_t limb;
    ObjectAddress list;
    /// Otherwise it takes the place of the limb's own.
    bool adds;
  };

  /// In game units and degrees, in the actor's frame.
  struct Copy {
    glm::vec2 offset{0};
    float yaw = 0;
  };

  enum class Kind { none, list, skeleton };

  std::string_view symbol;
  std::vector<Condition> conditions;
  Kind kind = Kind::none;
  /// The one that the actor has loaded.
  unsigned object = 0;
  ObjectAddress address;
  ObjectAddress animation;
  /// From file units to game units.
  glm::mat4 matrix{1};

  float lift = 0;
  /// In degrees, in the place of the actor's own.
  std::array<std::optional<float>, 3> angles;
  bool drops_to_floor = false;
  bool faces_camera = false;
  std::vector<Copy> copies{Copy{}};

  /// What runs before all else.
  std::vector<n64::Command> state;
  std::optional<ObjectAddress> first;
  std::optional<ObjectAddress> then;
  std::vector<LimbList> limb_lists;
  /// By segment: a place in an object, or a list that sets the environment colour.
  std::vector<std::pair<unsigned, ObjectAddress>> bound_segments;
  std::vector<std::pair<unsigned, std::uint32_t>> color_segments;

  bool applies(std::uint32_t parameters, const ActorSetting& setting) const;
};

/// Empty for an actor that the table does not know.
std::span<const ActorModel> models_of_actor(unsigned id);
std::vector<const ActorModel*> all_actor_models();

}  // namespace ripkit::zelda
