#include "zelda/scene/segment_bindings.hpp"

#include <set>

#include "zelda/files/header.hpp"
#include "zelda/files/names.hpp"

namespace ripkit::zelda {
namespace {

using n64::Gap;

constexpr unsigned billboard_segment = 1;
constexpr unsigned common_keep_segment = 4;
constexpr unsigned scene_keep_segment = 5;
constexpr unsigned texture_file_segment = 6;

bool is_animated(unsigned segment) { return segment < n64::segment_count && bits(animated_segments, segment, 1) != 0; }

/// The game's name for the file that it puts in a segment. Empty if there is none.
std::string shared_name(const Level& level, std::size_t layer, unsigned segment) {
  const auto command = [&](Tag tag) {
    return level.scene ? find_command(level.scene->layers.header_for(layer, level.game), tag) : std::nullopt;
  };
  if (segment == common_keep_segment) {
    return std::string(object_name(level.game, 1));
  }
  if (segment == scene_keep_segment) {
    return std::string(object_name(level.game, command(Tag::special_files).transform(keep_object_in).value_or(0)));
  }
  const std::optional<Command> skybox = segment == texture_file_segment ? command(Tag::skybox) : std::nullopt;
  const unsigned number = skybox ? Skybox(*skybox, level.game).texture_file : 0;
  return number != 0 ? fmt::format("scene_texture_{:02}", number) : "";
}

std::string segment_label(unsigned segment) { return fmt::format("segment_{:02X}", segment); }

}  // namespace

SharedFiles find_shared_files(const Level& level, const Companions& companions) {
  const SearchPath folders{"", "../shared"};
  SharedFiles shared{.places = companions.describe(folders) + " (--search DIR adds a folder)"};
  std::set<std::string> tried{""};
  const auto look_for = [&](const std::string& name, std::initializer_list<const char*> extensions) {
    if (!tried.insert(name).second) {
      return;
    }
    for (const char* extension : extensions) {
      if (std::optional<Source> file = companions.find(name + extension, folders)) {
        const auto read = [](const Source& source, Diagnostics& /*diagnostics*/) { return File::read("", source); };
        shared.by_name.try_emplace(name, Link(name, std::move(file), ""), read);
        return;
      }
    }
  };
  for (unsigned segment = 0; segment < n64::segment_count; ++segment) {
    look_for(segment_label(segment), {".zdata"});
    for (std::size_t layer = 0; layer < (level.scene ? level.scene->layers.size() : 1); ++layer) {
      look_for(shared_name(level, layer, segment), {"", ".zobj", ".bin"});
    }
  }
  return shared;
}

SegmentBindings::SegmentBindings(const Level& level, std::size_t layer, const Staging& staging)
    : level_(level), staging_(staging) {
  for (unsigned segment = 0; segment < n64::segment_count; ++segment) {
    Binding& binding = bindings_[segment];
    binding.shared_name = shared_name(level, layer, segment);
    binding.label = binding.shared_name.empty() ? segment_label(segment) : binding.shared_name;
    // A file that is named for the segment comes before the game's.
    const auto& files = level.shared.by_name;
    const auto found = files.find(files.contains(segment_label(segment)) ? segment_label(segment) : binding.label);
    binding.file = found != files.end() ? &found->second : nullptr;
    binding.list = staging.lists[segment].empty() ? Blob() : n64::assemble(staging.lists[segment]);
  }
}

n64::Location SegmentBindings::Binding::file_start() const {
  n64::Location start = file != nullptr && file->peek() != nullptr ? file->peek()->location() : n64::Location();
  start.file = label;
  return start;
}

n64::Location SegmentBindings::find(unsigned segment, std::size_t pass, SegmentUse& use) const {
  if (level_.scene && segment == scene_segment) {
    return level_.scene->file.location();
  }
  const std::optional<std::size_t> texture_pass = staging_.texture_passes[segment];
  const Address texture = staging_.textures[segment];
  if (level_.scene && n64::segment_of(texture) == scene_segment && texture_pass.value_or(pass) == pass) {
    use.staged = true;
    return level_.scene->file.location().after(n64::offset_of(texture));
  }
  use.wanted_files.set(segment);
  const Binding& binding = bindings_[segment];
  const n64::Location file = binding.file_start();
  if (file.bytes.empty() && !binding.list.bytes().empty() && texture_pass != pass) {
    use.staged = true;
    return {binding.list.bytes(), binding.label};
  }
  return file;
}

std::string SegmentBindings::explain(unsigned segment) const {
  if (segment >= n64::segment_count) {
    return "the address is one in the console's memory";
  }
  if (segment == scene_segment && !level_.scene) {
    return "it is the scene file, which was not found";
  }
  const Binding& binding = bindings_[segment];
  if (!binding.file_start().bytes.empty()) {
    return "they lie past the end of its file";
  }
  if (!binding.shared_name.empty()) {
    return fmt::format("it is {}, which was not found in {}", binding.shared_name, level_.shared.places);
  }
  return fmt::format("the game fills it as it runs; a file {}.zdata can stand in", binding.label);
}

void SegmentBindings::report_gaps(const n64::Accesses& accesses, const SegmentUse& use,
                                  Diagnostics& diagnostics) const {
  for (unsigned segment = 0; segment < n64::segment_count; ++segment) {
    if (use.wanted_files[segment] && bindings_[segment].file != nullptr) {
      bindings_[segment].file->get(diagnostics);
    }
  }
  for (const Gap& gap : accesses.gaps) {
    // At rest, scrolling lists change nothing, and the matrices for billboards and wobbling are the identity.
    const bool harmless =
        (gap.kind == Gap::Kind::list && is_animated(gap.segment)) ||
        (gap.kind == Gap::Kind::matrix && (is_animated(gap.segment) || gap.segment == billboard_segment));
    if (!harmless) {
      diagnostics.warn(Code::missing_companion,
                       fmt::format("segment {:X}: {}: {}", gap.segment, gap.outcome(), explain(gap.segment)));
    }
  }
  if (const std::optional<NightList>& night = staging_.night_list;
      night && accesses.gaps.contains({Gap::Kind::list, night->segment})) {
    diagnostics.warn(Code::unsupported,
                     fmt::format("segment {:X}: the lights of the night are left out: the room has no list at {:08X}",
                                 night->segment, night->list));
  }
  accesses.report_unknown_formats(diagnostics);
}

}  // namespace ripkit::zelda
