#include "zelda/scene/room.hpp"

#include <ranges>

#include "base/parallel.hpp"
#include "ripkit/families/zelda.hpp"

namespace ripkit::zelda {
namespace {

/// Rooms get equal shares of the scene's limits. So none can use up another's, and together they stay within them.
n64::DrawLimits limits_for(const Room& room, std::size_t room_count, std::size_t scene_size) {
  const std::uint64_t common = limits::oot_commands + scene_size * limits::oot_commands_per_byte;
  const std::uint64_t own = room.fault ? 0 : room.file().blob.size() * limits::oot_commands_per_byte;
  return {.commands = common / room_count + own,
          .list_depth = limits::oot_list_depth,
          .materials = limits::oot_materials,
          .pixels = limits::oot_pixels / room_count};
}

void draw_room(Room& room, const SegmentBindings& bindings, const Staging& staging, Drawing& drawing) try {
  for (const auto& [pass, lists] : std::views::enumerate(room.shape.passes)) {
    n64::Segments segments([&](unsigned segment) { return bindings.find(segment, pass, drawing.segments); });
    segments.bind(room_segment, room.file().location());
    const bool listed = room.outline.verbose() && !lists.empty();
    const Outline listing = listed ? room.outline.child(pass == 0 ? "opaque pass" : "translucent pass") : Outline();
    n64::Interpreter interpreter(segments, drawing.resources, room.diagnostics, listing);
    for (const n64::Command command : staging.preludes[pass]) {
      interpreter.execute(command);
    }
    for (const Address list : lists) {
      interpreter.run(list);
    }
    room.batches.append_range(std::views::as_rvalue(std::move(interpreter).finish()));
  }
} catch (const n64::CutShort& error) {
  if (error.file() == room.file().label) {
    throw;
  }
  drawing.scene_fault.emplace(error.code(), error.what());
}

}  // namespace

Drawing draw_rooms(std::span<Room> rooms, const SegmentBindings& bindings, const Staging& staging) {
  std::vector<Drawing> drawings;
  for (const Room& room : rooms) {
    drawings.emplace_back(n64::DrawResources{limits_for(room, rooms.size(), bindings.scene_size()), animated_segments});
  }
  parallel_for(rooms.size(),
               [&](Index i) { rooms[i].try_step([&] { draw_room(rooms[i], bindings, staging, drawings[i]); }); });

  Drawing all{n64::DrawResources{{.pixels = limits::oot_pixels}}};
  for (auto&& [room, own] : std::views::zip(rooms, drawings)) {
    const std::vector<Index> merged = all.resources.textures.merge(own.resources.textures);
    for (n64::Batch& batch : room.batches) {
      batch.renumber_textures(merged);
      all.segments.staged |= std::ranges::contains(staging.pass_colors, batch.surface.formula.environment);
    }
    all.resources.accesses.add(own.resources.accesses);
    all.segments.staged |= own.segments.staged;
    all.segments.wanted_files |= own.segments.wanted_files;
    if (!all.scene_fault) {
      all.scene_fault = own.scene_fault;
    }
  }
  return all;
}

}  // namespace ripkit::zelda
