#pragma once

#include "zelda/files/commands.hpp"
#include "zelda/files/records.hpp"

namespace ripkit::zelda {

/// Where a file lies in a ROM once that is unpacked.
struct RomRange {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

/// One header of a scene or a room, with the lists that it gives the lengths of.
struct Header {
  /// In their order, less those that the game does not have. Many hold values, and point to nothing.
  Commands commands;

  std::vector<Actor> spawns;
  std::vector<Entrance> entrances;
  std::vector<Actor> actors;
  std::vector<Transition> transitions;
  std::vector<std::uint16_t> objects;
  std::vector<RoomLight> lights;
  std::vector<LightSetting> light_settings;
  std::vector<CutsceneCamera> cutscene_cameras;
  std::vector<Cutscene> cutscenes;
  std::vector<ActorCutscene> actor_cutscenes;
  std::optional<std::int16_t> minimap_scale;
  std::vector<MinimapRoom> minimap_rooms;
  std::vector<MinimapChest> minimap_chests;

  /// The commands whose lists reach past the end of the file, and were left out.
  std::vector<Command> overruns;

  /// What a command points to, or null if there is no such command.
  Address pointer(Tag tag) const;
  /// Nothing if no entrance leads to that spawn.
  std::optional<unsigned> room_of_spawn(std::size_t spawn) const;
};

/// The fields of command 11.
struct Skybox {
  Skybox(Command command, Game game)
      : id(game == Game::majora ? bits(command.byte(4), 0, 2) : command.byte(4)),
        variant(command.byte(5)),
        follows_time_of_day(command.byte(6) == 0),
        texture_file(game == Game::majora ? command.count : 0) {}

  unsigned id;
  unsigned variant;
  bool follows_time_of_day;
  /// The file that Majora's Mask puts in segment 6. 0 is none.
  unsigned texture_file;
};

/// The object that command 07 puts in segment 5. 0 is none.
inline unsigned keep_object_in(Command special_files) { return bits(special_files.word, 0, 16); }

/// A list that lies outside the file is left out with a warning.
Header read_header(const File& file, const Commands& commands, Game game, Diagnostics& diagnostics);

std::size_t count_rooms(const Commands& commands);
/// Outside a ROM only their number means anything.
std::vector<RomRange> read_room_list(const LevelFile& scene);

}  // namespace ripkit::zelda
