#include "zelda/files/commands.hpp"

#include <utility>

namespace ripkit::zelda {
namespace {

constexpr std::size_t command_size = 8;
constexpr std::array without_pointer{Tag::wind,         Tag::special_files, Tag::behavior, Tag::time, Tag::skybox,
                                     Tag::sky_switches, Tag::sound,         Tag::echo,     Tag::world};

/// Stops where a header cannot go on. Probes see every file of a run, so this does not throw.
bool scan(Reader& header, Commands& commands) {
  while (header.remaining() >= command_size && commands.size() < longest_header / command_size) {
    Reader fields = header.take(command_size);
    const Command command{static_cast<Tag>(fields.u8()), fields.u8(), fields.at(4).u32()};
    if (command.tag == Tag::end || command.tag > Tag::minimap_chests) {
      return command.tag == Tag::end;
    }
    commands.push_back(command);
  }
  return false;
}

std::optional<Commands> try_commands(Reader header) {
  Commands commands;
  return scan(header, commands) ? std::optional(std::move(commands)) : std::nullopt;
}

Commands read_commands(Reader header) {
  Commands commands;
  if (!scan(header, commands)) {
    header.reject(header.remaining() < command_size ? Code::truncated : Code::malformed,
                  "expected a header of up to 32 commands from 00 to 1E, ending with 14");
  }
  return commands;
}

LevelFile read_level_file(const std::string& label, const Source& source, unsigned segment) {
  return read_whole([&] {
    const File file = File::read(label, source, segment);
    return LevelFile{file, Layers(file)};
  });
}

}  // namespace

std::optional<Command> find_command(const Commands& commands, Tag tag) {
  const auto found = std::ranges::find_last(commands, tag, &Command::tag);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

FileKind kind_of(Bytes head) {
  const Commands commands = try_commands(Reader(head, std::endian::big)).value_or(Commands{});
  const auto points_into = [&](Tag tag, unsigned segment) {
    const std::optional<Command> command = find_command(commands, tag);
    return command && n64::segment_of(command->word) == segment;
  };
  if (points_into(Tag::collision, scene_segment) && points_into(Tag::rooms, scene_segment)) {
    return FileKind::scene;
  }
  return points_into(Tag::mesh, room_segment) ? FileKind::room : FileKind::other;
}

bool is_cut_header(Bytes head) {
  for (std::size_t at = 0; at < head.size(); at += command_size) {
    if (static_cast<Tag>(head[at]) > Tag::minimap_chests) {
      return false;
    }
  }
  return head.size() < longest_header && !try_commands(Reader(head, std::endian::big));
}

std::string command_name(Tag tag) { return fmt::format("header command {:02X}", std::to_underlying(tag)); }

Layers::Layers(const File& file) {
  add(read_commands(Reader(file.bytes(), std::endian::big)));
  const std::optional<Command> list = find_command(main(), Tag::alternates);
  // The list has no length. It ends where other data starts, or at a word that leads to no header.
  for (Address at = list ? list->word : 0; file.holds(at, 4) && at < next_start(list->word) && size() < most_layers;
       at += 4) {
    const Address entry = file.at(at, "alternate headers").u32();
    std::optional<Commands> header = file.holds(entry) ? try_commands(file.at(entry, "a header")) : std::nullopt;
    if (entry != 0 && !header) {
      break;
    }
    starts_.push_back(entry);
    add(std::move(header));
  }
  while (!headers_.back()) {
    headers_.pop_back();
  }
}

void Layers::add(std::optional<Commands> header) {
  for (const Command& command : header.value_or(Commands{})) {
    if (!std::ranges::contains(without_pointer, command.tag)) {
      starts_.push_back(command.word);
    }
  }
  headers_.push_back(std::move(header));
}

const Commands& Layers::header_for(std::size_t layer, Game game) const {
  const std::size_t fallback = fallback_layer(layer, game).value_or(0);
  return *headers_[has(layer) ? layer : has(fallback) ? fallback : 0];
}

Address Layers::next_start(Address start) const {
  Address next = UINT32_MAX;
  for (const Address other : starts_) {
    next = other > start ? std::min(next, other) : next;
  }
  return next;
}

LevelFile read_scene_file(const Source& source) { return read_level_file("scene", source, scene_segment); }

LevelFile read_room_file(const Source& source, std::size_t number) {
  return read_level_file(room_label(number), source, room_segment);
}

std::string room_label(std::size_t number) { return fmt::format("room_{}", number); }

}  // namespace ripkit::zelda
