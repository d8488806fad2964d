#include "zelda/files/object_lists.hpp"

#include <ranges>
#include <utility>

#include "hardware/n64/texels.hpp"

namespace ripkit::zelda {
namespace {

n64::Command command_at(Bytes bytes, std::size_t offset) {
  Reader words = Reader(bytes, std::endian::big).at(offset);
  return {words.u32(), words.u32()};
}

bool is_triangle(n64::Command command) { return command.op() >= n64::Op::triangle && command.op() <= n64::Op::quad; }

bool ends_list(n64::Command command) {
  return command.op() == n64::Op::end_list || (command.op() == n64::Op::list && bits(command.w0, 16, 8) != 0);
}

std::size_t vertex_bytes(n64::Command load) { return bits(load.w0, 12, 8) * n64::vertex_size; }

bool is_valid_in(const File& file, n64::Command command) {
  if (!command.exists() || !n64::is_well_formed(command)) {
    return false;
  }
  if (command.op() != n64::Op::vertices && command.op() != n64::Op::matrix && command.op() != n64::Op::list) {
    return true;
  }
  const unsigned segment = n64::segment_of(command.w1);
  return segment == file.segment ? file.holds(command.w1) : segment >= 1 && segment < n64::segment_count;
}

/// Each run of valid commands up to an end. Data before a list may look like commands, so a run can start too early.
std::vector<ObjectList> find_command_runs(const File& file, Extent ignored) {
  std::vector<ObjectList> runs;
  const Bytes bytes = file.bytes();
  std::size_t start = 0;
  for (std::size_t at = 0; at + n64::Command::size <= bytes.size(); at += n64::Command::size) {
    const n64::Command command = command_at(bytes, at);
    if (!is_valid_in(file, command)) {
      start = at + n64::Command::size;
    } else if (ends_list(command)) {
      if (!ignored.holds(at)) {
        runs.push_back({Extent{start, at + n64::Command::size}});
      }
      start = at + n64::Command::size;
    }
  }
  return runs;
}

/// The bytes that a load of texels or of a palette takes, from the start of `image`.
std::size_t image_bytes(n64::Command image, n64::Command load) {
  const n64::TexelFormat format = n64::texel_format_in(image.w0);
  switch (load.op()) {
    case n64::Op::load_block:
      return format.bytes_for(bits(load.w1, 12, 12) + 1);
    case n64::Op::load_tile:
      return format.bytes_for(bits(image.w0, 0, 12) + 1) * (bits(load.w1, 2, 10) + 1);
    case n64::Op::load_palette:
      return std::size_t{2} * (bits(load.w1, 14, 10) + 1);
    default:
      return 0;
  }
}

std::vector<Extent> find_loaded_data(const File& file, const std::vector<ObjectList>& lists) {
  std::vector<Extent> data;
  const auto add = [&](Address address, std::size_t size) {
    if (size > 0 && file.holds(address)) {
      data.push_back({n64::offset_of(address), n64::offset_of(address) + size});
    }
  };
  for (const ObjectList& list : lists) {
    n64::Command image{};
    for (std::size_t at = list.start; at < list.end; at += n64::Command::size) {
      const n64::Command command = command_at(file.bytes(), at);
      if (command.op() == n64::Op::vertices) {
        add(command.w1, vertex_bytes(command));
      } else if (command.op() == n64::Op::matrix) {
        add(command.w1, n64::matrix_size);
      } else if (command.op() == n64::Op::texture_image) {
        image = command;
      } else {
        add(image.w1, image_bytes(image, command));
      }
    }
  }
  return merged(std::move(data));
}

/// Lists often load more than a texture or a palette has, so loaded bytes are dropped only if the list goes on beyond.
void drop_leading_data(const File& file, const std::vector<Extent>& data, ObjectList& list) {
  const auto is_data = [&](std::size_t at) {
    const Extent* loaded = extent_at(data, at);
    return command_at(file.bytes(), at).w0 == 0 || (loaded != nullptr && loaded->end < list.end);
  };
  while (list.start + n64::Command::size < list.end && is_data(list.start)) {
    list.start += n64::Command::size;
  }
}

/// Sets `flag` in each list that calls one that has it, however indirectly.
void pass_to_callers(std::vector<ObjectList>& lists, const std::vector<std::vector<std::size_t>>& callers,
                     bool ObjectList::* flag) {
  std::vector<std::size_t> pending(std::from_range, std::views::iota(0UZ, lists.size()));
  while (!pending.empty()) {
    const std::size_t called = pending.back();
    pending.pop_back();
    for (const std::size_t caller : callers[called]) {
      if (lists[called].*flag && !std::exchange(lists[caller].*flag, true)) {
        pending.push_back(caller);
      }
    }
  }
}

void follow_calls(const File& file, std::vector<ObjectList>& lists) {
  std::vector<std::vector<std::size_t>> callers(lists.size());
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (std::size_t at = lists[i].start; at < lists[i].end; at += n64::Command::size) {
      const n64::Command command = command_at(file.bytes(), at);
      lists[i].draws |= is_triangle(command);
      lists[i].loads_vertices |= command.op() == n64::Op::vertices;
      lists[i].sets_combiner |= command.op() == n64::Op::combine;
      const bool calls = (command.op() == n64::Op::list || command.op() == n64::Op::half_1) && file.holds(command.w1);
      const ObjectList* called = calls ? extent_at(lists, n64::offset_of(command.w1)) : nullptr;
      if (called != nullptr && called != &lists[i]) {
        lists[called - lists.data()].is_part = true;
        callers[called - lists.data()].push_back(i);
      }
    }
  }
  for (const auto flag : {&ObjectList::draws, &ObjectList::loads_vertices, &ObjectList::sets_combiner}) {
    pass_to_callers(lists, callers, flag);
  }
}

}  // namespace

unsigned own_segment_of(Bytes object) {
  std::array<std::size_t, n64::segment_count> uses{};
  for (std::size_t at = 0; at + 2 * n64::Command::size <= object.size(); at += n64::Command::size) {
    const n64::Command load = command_at(object, at);
    if (load.op() != n64::Op::vertices || !n64::is_well_formed(load) ||
        !is_triangle(command_at(object, at + n64::Command::size))) {
      continue;
    }
    const unsigned segment = n64::segment_of(load.w1);
    if (segment == object_segment && n64::offset_of(load.w1) < object.size()) {
      return segment;
    }
    if (segment > room_segment && segment < uses.size() && n64::offset_of(load.w1) < object.size()) {
      ++uses[segment];
    }
  }
  const auto commonest = static_cast<unsigned>(std::ranges::max_element(uses) - uses.begin());
  return uses[commonest] > 0 ? commonest : object_segment;
}

bool may_start_list(const File& file, Address address) {
  return file.holds(address, n64::Command::size) &&
         is_valid_in(file, command_at(file.bytes(), n64::offset_of(address)));
}

ObjectLists find_lists(const File& file, Extent ignored) {
  ObjectLists lists{find_command_runs(file, ignored)};
  lists.data = find_loaded_data(file, lists.all);
  for (ObjectList& list : lists.all) {
    drop_leading_data(file, lists.data, list);
  }
  follow_calls(file, lists.all);
  return lists;
}

}  // namespace ripkit::zelda
