#include "zelda/scene/staging.hpp"

namespace ripkit::zelda {
namespace {

using n64::Op;

constexpr n64::Command primitive(std::uint32_t rgba) { return n64::command(Op::primitive_color, rgba); }
constexpr n64::Command environment(std::uint32_t rgba) { return n64::command(Op::environment_color, rgba); }

struct PassColor {
  unsigned draw_config;
  std::size_t pass;
  std::uint32_t environment;
};

struct CalledColor {
  unsigned draw_config;
  unsigned first_segment;
  unsigned last_segment;
  n64::Command command;
};

struct SharedSegment {
  unsigned draw_config;
  unsigned segment;
  std::size_t texture_pass;
};

constexpr unsigned hyrule_field = 1;
constexpr unsigned kokiri_forest = 4;
constexpr unsigned lake_hylia = 5;
constexpr unsigned mountain_trail = 14;
constexpr unsigned guard_house = 45;

/// A colour that pulses is given at the middle of its range.
constexpr PassColor pass_colors[]{
    {5, 0, 0xFFFFFF80},   // Lake Hylia
    {15, 0, 0xC0C0FF80},  // Death Mountain Crater
    {18, 0, 0x80808040},  // Fire Temple
    {18, 1, 0x80808040},  //
    {29, 0, 0x808080A0},  // Morpha's room, while Morpha lives
    {29, 1, 0x80808091},  //
    {36, 0, 0xC0C0C080},  // Ganon's castle
    {38, 0, 0xC0C0C080},  // the same, collapsing
};

constexpr CalledColor called_colors[]{
    {20, 11, 12, environment(0xFFFFFF00)},  // Dodongo's Cavern
    {23, 8, 10, environment(0x000000A0)},   // Water Temple, flooded
    {23, 11, 11, environment(0x000000B4)},  //
    {23, 12, 13, environment(0x00000080)},  //
    {30, 8, 8, primitive(0xFFFFFFFF)},      // Temple of Time
    {30, 9, 9, primitive(0x4C4C4CFF)},      //
    {30, 10, 13, environment(0x00000000)},  //
    {30, 11, 11, primitive(0x595959FF)},    //
    {30, 12, 12, primitive(0xFFFFFFFF)},    //
    {50, 8, 8, primitive(0xFFFFFF7F)},      // fishing pond
};

/// NTSC 1.0 comes first for each.
constexpr TimedTexture timed_textures[]{
    {19, 8, 0xBA08, 0xCA08},   {19, 8, 0xBA18, 0xCA18},   {20, 8, 0x12378, 0x13378}, {20, 9, 0x11F78, 0x11F78},
    {22, 8, 0x14D90, 0x14590}, {23, 6, 0x14CF0, 0x158F0}, {23, 8, 0x14C30, 0x15830}, {25, 8, 0x18940, 0x18040},
    {25, 8, 0x18920, 0x18020}, {37, 8, 0xFA10, 0xF810},   {37, 8, 0xF9F0, 0xF7F0},   {37, 8, 0xFA00, 0xF800},
    {37, 8, 0xFAC0, 0xF8C0},   {27, 8, 0xF930, 0x10130},  {27, 8, 0xF8C0, 0x100C0},  {40, 8, 0xBD20, 0xB920},
    {44, 8, 0x5210, 0x5010},   {45, 8, 0x2350, 0x1350},   {45, 9, 0x6550, 0x3550},   {2, 8, 0x15B50, 0x16B50},
    {2, 8, 0x15B70, 0x16B70},  {6, 8, 0x8F98, 0x8FD8},    {6, 8, 0x8FA8, 0x8FE8},    {11, 8, 0x9678, 0xDE78},
    {11, 8, 0x9688, 0xDE88},   {16, 8, 0x9808, 0x8FC8},   {16, 8, 0x9788, 0x8F48},   {17, 8, 0x8180, 0xFB80},
    {17, 8, 0x81E0, 0xFBE0},
};

/// Goron City, Dodongo's Cavern and the Water Temple.
constexpr SharedSegment shared_segments[]{{16, 8, 1}, {20, 9, 0}, {23, 8, 1}};

/// What differs with Link's age, the time of day or a cutscene.
void apply_occasion(Staging& staging, unsigned draw_config, Occasion occasion) {
  constexpr std::size_t first_cutscene = 4;
  staging.night_textures = occasion.night() || (draw_config == guard_house && occasion.adult());
  if (draw_config == kokiri_forest) {
    staging.lists[10] = {environment(occasion.layer == first_cutscene ? 0x808080FF : 0x80808080)};
    // The Deku Tree is dead by the time that Link has grown up.
    staging.lists[11] = {environment(occasion.adult() ? 0x808080D7 : 0x80808032)};
  } else if (draw_config == lake_hylia) {
    // An adult finds the lake drained.
    staging.lists[8] = staging.lists[9] = {environment(occasion.adult() || occasion.cutscene() ? 0xFF : 0xA8)};
  } else if (draw_config == hyrule_field && occasion.night()) {
    staging.night_list = NightList{10, 0x03012B20};
  } else if (draw_config == mountain_trail && occasion.night()) {
    staging.night_list = NightList{8, 0x0300AA48};
  }
}

bool is_display_list(Reader commands) {
  while (commands.remaining() >= n64::Command::size) {
    const n64::Command command{commands.u32(), commands.u32()};
    if (command.op() == Op::end_list || command.w0 == 0 || !command.exists()) {
      return command.op() == Op::end_list;
    }
  }
  return false;
}

Address in_scene(std::uint32_t offset) { return scene_segment << 24U | offset; }

/// Whether the code has this pair. The game keeps the two addresses side by side, in either order.
bool code_names(Bytes code, const TimedTexture& texture) {
  const std::uint64_t day = in_scene(texture.day);
  const std::uint64_t night = in_scene(texture.night);
  std::uint64_t last_two = 0;
  for (Reader words(code, std::endian::big); words.remaining() >= 4;) {
    last_two = last_two << 32U | words.u32();
    if (last_two == (day << 32U | night) || last_two == (night << 32U | day)) {
      return true;
    }
  }
  return false;
}

/// Whether no other texture overlaps this one. A mod that has moved the scene's data has others here.
bool is_free(const TimedTexture& texture, std::uint32_t shown, const n64::Accesses& trial, const File& scene) {
  const auto load = trial.loaded.lower_bound(texture.segment << 24U);
  if (load == trial.loaded.end() || n64::segment_of(load->first) != texture.segment) {
    return false;
  }
  const Address start = in_scene(texture.day);
  return scene.holds(start, load->second) && scene.holds(in_scene(shown), load->second) &&
         std::ranges::none_of(trial.loaded, [&](const auto& other) {
           return other.first < start + load->second && start < other.first + other.second;
         });
}

}  // namespace

Staging default_staging() {
  const std::vector<n64::Command> state{
      {0xD7000002, 0xFFFFFFFF},  // texture on
      {0xFC127E03, 0xFF0FF3FF},  // texel times shade times primitive colour
      {0xEF182C10, 0xC8112078},  // two cycles, filtered, fogged, opaque
      {0xD9000000, 0x00230405},  // smooth, lit, fogged, back faces culled
      n64::command(Op::blend_color, 0x00000008),
      primitive(0x80808080),
      environment(0x80808080),
  };
  return {{state, state}};
}

void apply_draw_config(Staging& staging, unsigned draw_config, Occasion occasion) {
  for (const PassColor& color : pass_colors) {
    if (color.draw_config == draw_config) {
      staging.preludes.at(color.pass).push_back(environment(color.environment));
      staging.pass_colors.push_back(color.environment);
    }
  }
  for (const CalledColor& color : called_colors) {
    for (unsigned segment = color.first_segment; color.draw_config == draw_config && segment <= color.last_segment;
         ++segment) {
      staging.lists.at(segment).push_back(color.command);
    }
  }
  std::ranges::copy_if(timed_textures, std::back_inserter(staging.timed_textures),
                       [&](const TimedTexture& texture) { return texture.draw_config == draw_config; });
  for (const SharedSegment& shared : shared_segments) {
    if (shared.draw_config == draw_config) {
      staging.texture_passes.at(shared.segment) = shared.texture_pass;
    }
  }
  apply_occasion(staging, draw_config, occasion);
}

void bind_night_list(Staging& staging, const File& room) {
  const std::optional<NightList>& night = staging.night_list;
  if (night && room.holds(night->list) && is_display_list(room.at(night->list, "a list"))) {
    staging.lists.at(night->segment) = {primitive(0xFFFFFFFF), n64::command(Op::list, night->list)};
  }
}

void bind_timed_textures(Staging& staging, const n64::Accesses& trial, const File& scene, Bytes code) {
  const auto shown = [&](const TimedTexture& texture) { return staging.night_textures ? texture.night : texture.day; };
  const auto bind_first = [&](const auto& is_right) {
    for (const TimedTexture& texture : staging.timed_textures) {
      Address& bound = staging.textures[texture.segment];
      if (bound == 0 && trial.gaps.contains({n64::Gap::Kind::texture, texture.segment}) && is_right(texture)) {
        bound = in_scene(shown(texture));
      }
    }
  };
  bind_first([&](const TimedTexture& texture) { return code_names(code, texture); });
  bind_first([&](const TimedTexture& texture) { return is_free(texture, shown(texture), trial, scene); });
}

}  // namespace ripkit::zelda
