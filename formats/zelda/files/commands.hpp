// Scenes and rooms start with a header of 8-byte commands. They have no signature, so the header identifies them.
#pragma once

#include <optional>

#include "ripkit/source.hpp"
#include "zelda/files/file.hpp"

namespace ripkit::zelda {

enum class Tag : std::uint8_t {
  spawns = 0x00,
  actors = 0x01,
  cutscene_cameras = 0x02,
  collision = 0x03,
  rooms = 0x04,
  wind = 0x05,
  entrances = 0x06,
  special_files = 0x07,
  behavior = 0x08,
  mesh = 0x0A,
  objects = 0x0B,
  lights = 0x0C,
  paths = 0x0D,
  transitions = 0x0E,
  light_settings = 0x0F,
  time = 0x10,
  skybox = 0x11,
  sky_switches = 0x12,
  exits = 0x13,
  end = 0x14,
  sound = 0x15,
  echo = 0x16,
  cutscenes = 0x17,
  alternates = 0x18,
  world = 0x19,
  // From here on, these are the numbers of Majora's Mask. Mods of Ocarina of Time give them other meanings.
  animated_materials = 0x1A,
  actor_cutscenes = 0x1B,
  minimap = 0x1C,
  unused = 0x1D,
  minimap_chests = 0x1E,
};

struct Command {
  Tag tag;
  /// A count, or some small value.
  std::uint8_t count;
  /// A pointer, or four more values.
  std::uint32_t word;

  /// Bytes 4 to 7 of the command.
  std::uint32_t byte(unsigned position) const { return bits(word, 8 * (7 - position), 8); }
};

using Commands = std::vector<Command>;

inline constexpr std::size_t longest_header = 32 * 8;

/// The game runs the commands in order, so of two that set the same thing the last one counts.
std::optional<Command> find_command(const Commands& commands, Tag tag);

enum class FileKind { other, scene, room };

FileKind kind_of(Bytes head);
/// Whether these bytes, which may be none, are commands that break off before the header ends.
bool is_cut_header(Bytes head);
/// "header command 0F".
std::string command_name(Tag tag);

inline constexpr std::size_t most_layers = 20;

/// The layer that the game tries before the main one: the adult's night falls back on the adult's day.
inline std::optional<std::size_t> fallback_layer(std::size_t layer, Game game) {
  return game == Game::ocarina && layer == 3 ? std::optional(2UZ) : std::nullopt;
}

/// The headers of a file, by layer: the main one, then the alternates, which may be null.
class Layers {
 public:
  explicit Layers(const File& file);

  std::size_t size() const { return headers_.size(); }
  bool has(std::size_t layer) const { return layer < size() && headers_[layer]; }
  /// The header that the game takes for a layer, even if this file has none of its own for it.
  const Commands& header_for(std::size_t layer, Game game) const;
  const Commands& main() const { return *headers_.front(); }
  /// The first address after `start` at which a header says that something else begins.
  Address next_start(Address start) const;

 private:
  void add(std::optional<Commands> header);

  std::vector<std::optional<Commands>> headers_;
  std::vector<Address> starts_;
};

/// A scene or a room. The lists that its headers point to stay in its bytes until a layer needs them.
struct LevelFile {
  File file;
  Layers layers;
};

/// Each takes a file that may be packed, and throws if it has no header.
LevelFile read_scene_file(const Source& source);
LevelFile read_room_file(const Source& source, std::size_t number);
std::string room_label(std::size_t number);

}  // namespace ripkit::zelda
