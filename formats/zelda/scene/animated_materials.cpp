#include <utility>

#include "base/attempt.hpp"
#include "zelda/scene/staging.hpp"

namespace ripkit::zelda {
namespace {

/// Those from `texture_by_flag` on are z64rom's.
enum class MaterialAnimation : std::uint16_t {
  scroll,
  two_scrolls,
  color_steps,
  color_blend,
  color_curve,
  texture_cycle,
  none,
  texture_by_flag,
  scrolls_by_flag,
  color_loop,
  color_loop_by_flag,
  texture_loop,
  texture_loop_by_flag,
  texture_schedule,
  texture_schedule_by_flag,
};

constexpr std::size_t condition_size = 16;
constexpr unsigned segment_before_first = 7;
constexpr std::size_t most_animations = 256;

class Animator {
 public:
  Animator(Staging& staging, const File& scene, unsigned segment, AnimationList::Runtime runtime)
      : staging_(staging), scene_(scene), segment_(segment), runtime_(runtime) {}

  void apply(MaterialAnimation type, Address address) {
    if (type == MaterialAnimation::none || type > MaterialAnimation::texture_schedule_by_flag) {
      return;
    }
    Reader fields = scene_.at(address, "the parameters");
    if (runtime_ == AnimationList::Runtime::hacker_oot && type > MaterialAnimation::none) {
      return apply_hacker_type(std::to_underlying(type), fields);
    }
    if (type == MaterialAnimation::color_loop_by_flag || type == MaterialAnimation::texture_loop_by_flag ||
        type == MaterialAnimation::texture_schedule_by_flag) {
      fields.skip(condition_size, "the condition");
    }
    switch (type) {
      case MaterialAnimation::scroll:
        return scroll(fields, 1);
      case MaterialAnimation::two_scrolls:
      case MaterialAnimation::scrolls_by_flag:
        return scroll(fields, 2);
      case MaterialAnimation::color_steps:
      case MaterialAnimation::color_blend:
      case MaterialAnimation::color_curve:
        return first_colors(fields);
      case MaterialAnimation::color_loop:
        return first_key(fields);
      case MaterialAnimation::texture_cycle:
        return first_of_cycle(fields);
      case MaterialAnimation::texture_by_flag:
        return bind(fields);
      case MaterialAnimation::texture_loop:
      case MaterialAnimation::texture_loop_by_flag:
        fields.skip(8);
        return bind(fields);
      case MaterialAnimation::texture_schedule:
      case MaterialAnimation::texture_schedule_by_flag:
        fields.skip(4);
        fields.skip(std::size_t{2} * fields.u16("frames"));
        fields.align(4);
        return bind(fields);
      default:
        return;
    }
  }

 private:
  void apply_hacker_type(unsigned type, Reader fields) {
    constexpr unsigned color_cycle = 7;
    constexpr unsigned timed_texture_cycle = 8;
    if (type == color_cycle) {
      return first_colors(fields);
    }
    if (type != timed_texture_cycle) {
      fail(Code::unsupported, "HackerOoT's type {} is unknown", type);
    }
    fields.skip(4);
    Reader keys = scene_.at(fields.u32("textures"), "textures");
    bind(keys);
  }

  void scroll(Reader fields, std::size_t tiles) {
    // z64rom moves down where the others move up.
    const glm::ivec2 texels_per_second =
        glm::ivec2(1, runtime_ == AnimationList::Runtime::z64rom ? 1 : -1) * texels_per_second_for_a_step;
    for (std::size_t tile = 0; tile < tiles; ++tile) {
      staging_.scrolls[segment_][tile] = glm::ivec2(fields.vector<2, std::int8_t>("steps")) * texels_per_second;
      fields.skip(2);
    }
  }

  void first_colors(Reader fields) {
    fields.skip(4);
    Reader primitive = scene_.at(fields.u32("primitive colours"), "primitive colours");
    const std::uint32_t color = primitive.u32("a colour");
    add(n64::command(n64::Op::primitive_color, color, primitive.u8("a LOD fraction")));
    if (const Address environment = fields.u32("environment colours"); environment != 0) {
      add(n64::command(n64::Op::environment_color, scene_.at(environment, "environment colours").u32("a colour")));
    }
  }

  void first_key(Reader fields) {
    const std::uint8_t which = fields.u8("flags");
    fields.skip(3);
    const std::uint32_t primitive = fields.u32("a colour");
    const std::uint32_t environment = fields.u32("a colour");
    if (bits(which, 0, 1) != 0) {
      add(n64::command(n64::Op::primitive_color, primitive, fields.u8("a LOD fraction")));
    }
    if (bits(which, 1, 1) != 0) {
      add(n64::command(n64::Op::environment_color, environment));
    }
  }

  void first_of_cycle(Reader fields) {
    fields.skip(4);
    Reader textures = scene_.at(fields.u32("textures"), "textures");
    textures.skip(std::size_t{4} * scene_.at(fields.u32("frames"), "frames").u8("a frame"));
    bind(textures);
  }

  void bind(Reader& fields) { staging_.textures[segment_] = fields.u32("a texture"); }
  void add(n64::Command command) { staging_.lists[segment_].push_back(command); }

  Staging& staging_;
  const File& scene_;
  unsigned segment_;
  AnimationList::Runtime runtime_;
};

}  // namespace

void apply_animated_materials(Staging& staging, const File& scene, const AnimationList& list, Diagnostics& diagnostics,
                              Outline outline) {
  Reader records = scene.at(list.command.word, "their list");
  for (std::size_t i = 0; i < most_animations; ++i) {
    // A negative number marks the last.
    const int number = records.i8("a segment");
    if (number == 0) {
      return;
    }
    // HackerOoT may give the segment itself.
    unsigned segment = std::abs(number);
    if (list.runtime != AnimationList::Runtime::hacker_oot || segment <= segment_before_first) {
      segment += segment_before_first;
    }
    if (segment >= n64::segment_count) {
      records.reject(Code::malformed, "there is no segment {}", segment);
    }
    Reader record = records.take(list.layout.size - 1);
    record.skip(list.layout.type_at - 1);
    const std::uint16_t type = record.u16("a type");
    const Address parameters = record.u32("a pointer");
    try_piece(fmt::format("{}: the animation of segment {}", command_name(list.command.tag), segment), diagnostics,
              [&] {
                Animator(staging, scene, segment, list.runtime).apply(static_cast<MaterialAnimation>(type), parameters);
              });
    const Outline entry = outline.child(fmt::format("segment {}", segment));
    entry.set("type", type);
    if (staging.scrolls[segment] != std::array<glm::vec2, 2>{}) {
      entry.set("texels per second", array_of(staging.scrolls[segment]));
    }
    if (number < 0) {
      return;
    }
  }
}

}  // namespace ripkit::zelda
