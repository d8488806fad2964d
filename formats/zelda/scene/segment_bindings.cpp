#include "zelda/scene/painter.hpp"

#include <ranges>
#include <tuple>
#include <utility>

#include "base/companion.hpp"
#include "base/parallel.hpp"
#include "zelda/files/names.hpp"
#include "zelda/files/yaz0.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::zelda {
namespace {

using n64::Gap;

constexpr unsigned billboard_segment = 1;
constexpr unsigned common_keep_segment = 4;
constexpr unsigned scene_keep_segment = 5;
constexpr unsigned texture_file_segment = 6;

bool is_animated(unsigned segment) { return segment < n64::segment_count && bits(animated_segments, segment, 1) != 0; }

Address in_scene(std::uint32_t offset) { return scene_segment << 24U | offset; }

/// The game keeps the two addresses side by side, in either order.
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

/// A mod that has moved the scene's data has other textures where this one was.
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

void Painter::draw(std::span<Room> rooms, bool listed) {
  if (listed && std::ranges::any_of(rooms, [](const Room& room) { return room.outline.verbose(); })) {
    return draw_all(rooms, Manner::listed_in_turn);  // a listing could not be taken back
  }
  std::vector<std::tuple<Diagnostics, RoomShape, std::optional<Error>>> before;
  for (const Room& room : rooms) {
    before.emplace_back(room.diagnostics, room.shape, room.fault);
  }
  draw_all(rooms, Manner::side_by_side);
  // Which room met the limit on pixels was chance, so all start again.
  if (textures_.has_refused()) {
    for (auto&& [room, saved] : std::views::zip(rooms, before)) {
      std::tie(room.diagnostics, room.shape, room.fault) = std::move(saved);
      room.batches.clear();
    }
    textures_.clear();
    accesses_ = {};
    supplied_.clear();
    scene_faults_.clear();
    draw_all(rooms, Manner::in_turn);
  }
}

void Painter::draw_all(std::span<Room> rooms, Manner manner) {
  const auto commands_for = [](const File& file) { return file.blob.size() * limits::oot_commands_per_byte; };
  n64::CommandBudget budget(limits::oot_commands + (scene_ != nullptr ? commands_for(*scene_) : 0), rooms.size());
  const auto draw_one = [&](Index i) {
    Room& room = rooms[i];
    n64::CommandBudget::Allowance commands(budget, i, room.part ? commands_for(room.part->file) : 0);
    n64::DrawResources resources{textures_, traits_, {.room = i}};
    if (room.part) {
      const Outline listing = manner == Manner::listed_in_turn ? room.outline : Outline();
      room.attempt([&] { draw(room, {resources, commands, animated_segments}, listing); });
    }
    const std::scoped_lock lock(mutex_);
    used_staging_ |= std::ranges::any_of(room.batches, [&](const n64::Batch& batch) {
      return std::ranges::contains(staging_.pass_colors, batch.surface.formula.environment);
    });
    accesses_.add(resources.accesses);
  };
  if (manner == Manner::side_by_side) {
    return parallel_for(rooms.size(), draw_one);
  }
  for (Index i = 0; i < rooms.size(); ++i) {
    draw_one(i);
  }
}

void Painter::draw(Room& room, const n64::Job& job, Outline outline) try {
  const RoomShape& shape = room.shape;
  room.batches.clear();
  for (const auto& [pass, lists] : std::views::enumerate(shape.passes)) {
    n64::Segments segments([this, pass](unsigned segment) { return supply(segment, pass); });
    segments.bind(room_segment, room.part->file.location());
    const bool listed = outline.verbose() && !lists.empty();
    n64::Interpreter interpreter(segments, job, room.diagnostics,
                                 listed ? outline.child(pass == 0 ? "opaque pass" : "translucent pass") : Outline());
    for (const n64::Command command : staging_.preludes[pass]) {
      interpreter.execute(command);
    }
    for (const Address list : lists) {
      interpreter.run(list);
    }
    room.batches.append_range(std::views::as_rvalue(std::move(interpreter).finish()));
  }
} catch (const n64::CutShort& error) {
  if (error.file() == room.part->file.label) {
    throw;
  }
  const std::scoped_lock lock(mutex_);
  scene_faults_.emplace(room.found.number, error);
}

n64::Location Painter::supply(unsigned segment, std::size_t pass) {
  if (scene_ != nullptr && segment == scene_segment) {
    return scene_->location();
  }
  const std::scoped_lock lock(mutex_);
  const std::optional<std::size_t> texture_pass = staging_.texture_passes[segment];
  const Address texture = staging_.textures[segment];
  if (scene_ != nullptr && n64::segment_of(texture) == scene_segment && texture_pass.value_or(pass) == pass) {
    used_staging_ = true;
    return scene_->location().after(n64::offset_of(texture));
  }
  const auto [known, is_new] = supplied_.try_emplace(segment);
  File& file = known->second.file;
  if (is_new) {
    const std::string name = shared_name(segment);
    file.label = name.empty() ? fmt::format("segment_{:02X}", segment) : name;
    try_companion(file.label, known->second.diagnostics, [&] {
      if (const std::optional<Source> source = level_.find_shared(segment, name)) {
        file.blob = read_plain(*source);
      }
    });
    known->second.list = staging_.lists[segment].empty() ? Blob() : n64::assemble(staging_.lists[segment]);
  }
  if (file.bytes().empty() && !staging_.lists[segment].empty() && texture_pass != pass) {
    used_staging_ = true;
    return {known->second.list.bytes(), file.label};
  }
  return file.location();
}

std::string Painter::shared_name(unsigned segment) const {
  if (segment == common_keep_segment || segment == scene_keep_segment) {
    return std::string(object_name(game_, segment == common_keep_segment ? 1 : scene_header_.keep_object));
  }
  return segment == texture_file_segment && scene_header_.texture_file != 0
             ? fmt::format("scene_texture_{:02}", scene_header_.texture_file)
             : "";
}

std::string Painter::explain(unsigned segment) const {
  const auto supplied = supplied_.find(segment);
  if (segment == scene_segment && scene_ == nullptr) {
    return "it is the scene file, which was not found";
  }
  if (supplied != supplied_.end() && !supplied->second.file.bytes().empty()) {
    return "they lie past the end of its file";
  }
  if (const std::string name = shared_name(segment); !name.empty()) {
    return fmt::format("it is {}, which was not found in {}", name, level_.places);
  }
  return segment < n64::segment_count
             ? fmt::format("the game fills it as it runs; a file segment_{:02X}.zdata can stand in", segment)
             : "the address is one in the console's memory";
}

void Painter::report_gaps(Diagnostics& diagnostics) const {
  for (const auto& [segment, supplied] : supplied_) {
    diagnostics.merge(supplied.diagnostics);
  }
  constexpr std::array<std::string_view, 4> outcomes{"display lists are skipped", "vertices are left out",
                                                     "textures are left white", "matrices are ignored"};
  for (const Gap& gap : accesses_.gaps) {
    // At rest, scrolling lists change nothing, and the matrices for billboards and wobbling are the identity.
    const bool harmless =
        (gap.kind == Gap::Kind::list && is_animated(gap.segment)) ||
        (gap.kind == Gap::Kind::matrix && (is_animated(gap.segment) || gap.segment == billboard_segment));
    if (!harmless) {
      diagnostics.warn(Code::missing_companion,
                       fmt::format("segment {:X}: {}: {}", gap.segment, outcomes[std::to_underlying(gap.kind)],
                                   explain(gap.segment)));
    }
  }
  if (const std::optional<NightList>& night = staging_.night_list;
      night && accesses_.gaps.contains({Gap::Kind::list, night->segment})) {
    diagnostics.warn(Code::unsupported,
                     fmt::format("segment {:X}: the lights of the night are left out: the room has no list at {:08X}",
                                 night->segment, night->list));
  }
  for (const n64::TexelFormat format : accesses_.unknown_formats) {
    diagnostics.warn(
        Code::unsupported,
        fmt::format("textures are left white: their tile format is {}, which ripkit does not decode", format.name()));
  }
}

void bind_timed_textures(Staging& staging, const n64::Accesses& trial, const File& scene, Bytes code) {
  const auto shown = [&](const TimedTexture& texture) { return staging.night_textures ? texture.night : texture.day; };
  const auto bind_first = [&](const auto& is_right) {
    for (const TimedTexture& texture : staging.timed_textures) {
      Address& bound = staging.textures[texture.segment];
      if (bound == 0 && trial.gaps.contains({Gap::Kind::texture, texture.segment}) && is_right(texture)) {
        bound = in_scene(shown(texture));
      }
    }
  };
  bind_first([&](const TimedTexture& texture) { return code_names(code, texture); });
  bind_first([&](const TimedTexture& texture) { return is_free(texture, shown(texture), trial, scene); });
}

}  // namespace ripkit::zelda
