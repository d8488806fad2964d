#pragma once

#include "zelda/files/commands.hpp"
#include "zelda/files/records.hpp"

namespace ripkit::zelda {

/// Where a file lies in a ROM once that is unpacked.
struct RomRange {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

struct Spawn {
  Actor actor;
  /// Unknown if no entrance leads to it.
  std::optional<unsigned> room;
};

/// One header of a scene or a room, with the lists that it gives the lengths of.
struct Header {
  std::vector<Spawn> spawns;
  std::vector<Actor> actors;
  std::vector<Transition> transitions;
  std::vector<LightSetting> light_settings;
  bool follows_time_of_day = true;
  /// The object in segment 5, and the texture file of Majora's Mask in segment 6. 0 is none.
  unsigned keep_object = 0;
  unsigned texture_file = 0;

  Address mesh = 0;
  Address collision = 0;
  Address paths = 0;
  Address exits = 0;

  /// The commands whose lists reach past the end of the file, and were left out.
  std::vector<Command> overruns;

  /// All that does not become a node or a mesh, for extras.
  Object settings;
};

/// A list that lies outside the file is left out with a warning.
Header read_header(const File& file, const Commands& commands, Game game, Diagnostics& diagnostics, Outline outline);

std::size_t count_rooms(const Commands& commands);
/// Outside a ROM only their number means anything.
std::vector<RomRange> read_room_list(const File& scene, const Commands& commands);

/// Adds a value to `dump`, with a line for each item if it is a list of records.
void show(Outline outline, std::string_view name, const Value& value);

}  // namespace ripkit::zelda
