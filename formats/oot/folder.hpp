// Scenes and rooms do not name one another, so loose files are paired by the naming habits of the tools that make them.
#pragma once

#include <map>

#include "oot/commands.hpp"
#include "oot/level.hpp"

namespace ripkit::oot {

/// What a file's name says, in lower case.
struct FileName {
  std::string original;
  /// Without extensions.
  std::string stem;
  /// Its extension is one of ours, so it counts whatever it holds.
  bool own_extension = false;
  /// For a name such as "PREFIX_room_2".
  std::optional<std::size_t> room;
  std::string prefix;
};

FileName parse_file_name(std::string_view name);

/// The files around the input.
class Folder {
 public:
  explicit Folder(const Context& context);

  const FileName& input() const { return input_; }
  /// The rooms that are there, of the `count` that the input has.
  std::vector<RoomFile> rooms_of_scene(std::size_t count) const;
  /// What room `number` of the input is most likely called.
  std::string usual_room_name(std::size_t number) const;
  std::optional<Source> scene_of_room() const;
  std::string usual_scene_name() const;

 private:
  std::optional<Source> open(const FileName& name, Kind kind) const;
  std::optional<Source> search(std::string_view stem, Kind kind) const;
  const FileName* named_scene(const std::string& prefix) const;
  const FileName* only_scene() const;

  const Context& context_;
  FileName input_;
  /// Those with one of our extensions first.
  std::vector<FileName> files_;
  std::multimap<std::string, std::size_t, std::less<>> by_stem_;
};

}  // namespace ripkit::oot
