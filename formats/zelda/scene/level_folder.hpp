// Scenes and rooms do not name one another, so files are paired by the naming habits of the tools that make them.
#pragma once

#include <map>

#include "ripkit/source.hpp"
#include "zelda/files/commands.hpp"

namespace ripkit::zelda {

/// What a file's name says, in lower case.
struct FileName {
  std::string original;
  /// Without extensions.
  std::string stem;
  /// Its extension is one of ours, so it counts whatever it holds.
  bool own_extension = false;
  /// It has no extension but ".bin" or one for Yaz0, as in a dump of a ROM.
  bool bare = false;
  /// For a name such as "PREFIX_room_2".
  std::optional<std::size_t> room;
  std::string prefix;

  /// Whether the name alone marks a file that is too short to tell by its content.
  bool suggests(FileKind kind) const;
};

FileName parse_file_name(std::string_view name);

/// The files around the input. The usual names are looked up by prefix, so the size of the folder hardly matters.
class LevelFolder {
 public:
  LevelFolder(const Companions& companions, std::string_view input)
      : companions_(companions), input_(parse_file_name(input)) {}

  /// The rooms that are there, by number, of the `count` that the input has.
  std::map<std::size_t, Source> rooms_of_scene(std::size_t count) const;
  /// What room `number` of the input is most likely called.
  std::string usual_room_name(std::size_t number) const;
  std::optional<Source> scene_of_room() const;
  std::string usual_scene_name() const;

 private:
  std::optional<Source> open(const FileName& name, FileKind kind) const;
  std::optional<Source> search(std::string_view stem, FileKind kind) const;
  std::vector<FileName> starting_with(const std::vector<std::string>& prefixes) const;
  std::vector<FileName> with_stem(const std::string& stem) const;
  std::vector<FileName> rooms_named_for(const std::string& scene) const;
  std::optional<FileName> named_scene(const std::string& prefix) const;
  std::optional<FileName> only_scene() const;

  const Companions& companions_;
  FileName input_;
};

}  // namespace ripkit::zelda
