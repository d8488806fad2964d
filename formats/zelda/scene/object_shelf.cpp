#include "zelda/scene/object_shelf.hpp"

#include "base/companion.hpp"
#include "zelda/files/names.hpp"

namespace ripkit::zelda {
namespace {

std::string stand_in_label(unsigned segment) { return fmt::format("segment_{:02X}", segment); }

}  // namespace

std::string ObjectSupply::places() const {
  return fmt::format("{}{} (--search DIR adds a folder)", rom ? "the ROM, " : "", companions->describe(folders));
}

std::string object_label(Game game, unsigned id) {
  const std::string_view name = object_name(game, id);
  return name.empty() ? fmt::format("object_{:04X}", id) : std::string(name);
}

std::optional<unsigned> fixed_segment_of(unsigned object_id) {
  constexpr std::array<std::optional<unsigned>, 4> keeps{std::nullopt, 4, 5, 5};
  return object_id < keeps.size() ? keeps[object_id] : std::nullopt;
}

std::optional<Source> ObjectShelf::find_source(unsigned id) const {
  const std::string name = object_label(Game::ocarina, id);
  if (supply_.rom && supply_.rom->tables.objects.contains(id)) {
    return supply_.rom->files.open(supply_.rom->tables.objects.at(id), name);
  }
  for (const char* extension : {".zobj", "", ".bin"}) {
    if (std::optional<Source> file = supply_.companions->find(name + extension, supply_.folders)) {
      return file;
    }
  }
  return std::nullopt;
}

const ObjectFile* ObjectShelf::find(unsigned id) {
  const auto [found, is_new] = objects_.try_emplace(id);
  if (is_new) {
    const std::string label = object_label(Game::ocarina, id);
    const auto read = [&] {
      if (const std::optional<Source> file = find_source(id)) {
        found->second = std::make_shared<const ObjectFile>(
            read_object(label, *file, fixed_segment_of(id).value_or(object_segment)));
      }
    };
    try_piece(label, diagnostics_, read, {.code = Code::bad_companion});
  }
  return found->second.get();
}

/// An object does not say which release it is from, so it is the one in which more of the table's models are found.
std::size_t ObjectShelf::release_of(unsigned id) {
  const auto [found, is_new] = releases_.try_emplace(id);
  if (const ObjectFile* object = is_new ? find(id) : nullptr) {
    std::array<std::size_t, 2> hits{};
    for (const ActorModel* model : all_actor_models()) {
      for (std::size_t release = 0; model->address.object == id && release < hits.size(); ++release) {
        const Address address = model->address.by_release[release];
        hits[release] += object->list_at(address) != nullptr || object->skeleton_at(address) != nullptr ? 1 : 0;
      }
    }
    found->second = hits[1] > hits[0] ? 1 : 0;
  }
  return found->second;
}

Address ObjectShelf::resolve(const ObjectAddress& address) {
  return address.by_release[address.by_release[0] == address.by_release[1] ? 0 : release_of(address.object)];
}

n64::Location ObjectShelf::segment(unsigned number) {
  const auto [found, is_new] = stand_ins_.try_emplace(number, File{stand_in_label(number)});
  File& stand_in = found->second;
  if (const auto file = is_new ? supply_.companions->find(stand_in.label + ".zdata", supply_.folders) : std::nullopt) {
    try_piece(file->name(), diagnostics_, [&] { stand_in = File::read(stand_in.label, *file); },
              {.code = Code::bad_companion});
  }
  const bool takes_keep = stand_in.bytes().empty() && number == fixed_segment_of(common_keep_id);
  const ObjectFile* keep = takes_keep ? find(common_keep_id) : nullptr;
  return keep != nullptr ? keep->file.location() : stand_in.location();
}

std::string ObjectShelf::explain_empty(unsigned number) const {
  if (number == fixed_segment_of(common_keep_id)) {
    return "it is gameplay_keep, which was not found in " + supply_.places();
  }
  return fmt::format("the game fills it as it runs; a file {}.zdata can stand in", stand_in_label(number));
}

}  // namespace ripkit::zelda
