#include "hardware/n64/palette_users.hpp"

#include <algorithm>
#include <utility>

#include "base/round_up.hpp"
#include "hardware/n64/segments.hpp"
#include "hardware/n64/texels.hpp"

namespace ripkit::n64 {
namespace {

bool has_address(Command command) {
  const Op op = command.op();
  return op == Op::texture_image || op == Op::vertices || op == Op::matrix || op == Op::list;
}

bool ends_setup(Command command) {
  return !command.exists() || command.op() == Op::end_list ||
         (command.op() >= Op::triangle && command.op() <= Op::line);
}

bool names_indices(Command command) { return texel_format_in(command.w0).kind == TexelFormat::color_index; }

/// How far into `image` a G_LOADBLOCK or G_LOADTILE reaches.
std::size_t reach_of(Command load, Command image) {
  const std::size_t width = bits(image.w0, 0, 12) + 1;
  const std::size_t texels = load.op() == Op::load_block ? bits(load.w0, 0, 12) * width + bits(load.w1, 12, 12) + 1
                                                         : (bits(load.w1, 2, 10) + 1) * width;
  return texel_format_in(image.w0).bytes_for(texels);
}

}  // namespace

PaletteUsers::PaletteUsers(const PaletteScope& scope) : is_in_doubt_(!scope.is_complete) {
  const Blob file = scope.file->read();
  scan(file.bytes());
  for (const Blob& other : scope.others) {
    scan(other.bytes());
  }
  if (scope.records) {
    targets_.append_range(scope.records());
  }
  std::ranges::sort(targets_);
  std::ranges::sort(loose_words_);
  for (Setup& setup : setups_) {
    drop_unused_entries(setup, file.bytes(), scope.segment);
  }
}

/// Many lists load 256 colours whatever the palette has, and so reach into the palettes after it.
void PaletteUsers::drop_unused_entries(Setup& setup, Bytes file, unsigned segment) const {
  if (setup.has_ci4_tile || setup.palettes.size() != 1 || setup.indexed_texels.size() != 1) {
    return;
  }
  const auto [start, loaded] = setup.indexed_texels.front();
  if (segment_of(start) == segment && offset_of(start) < file.size()) {
    const Bytes rest = file.subspan(offset_of(start));
    const std::size_t size = loaded < texture_memory_bytes ? loaded : std::max(loaded, room_after(start));
    const std::size_t used = std::size_t{std::ranges::max(rest.first(std::min(size, rest.size())))} + 1;
    setup.palettes.front().size = std::min(setup.palettes.front().size, 2 * used);
  }
}

void PaletteUsers::scan(Bytes file) {
  Setup setup;
  std::optional<Command> image;
  for (Reader words(file, std::endian::big); words.remaining() >= Command::size;) {
    const Command command{words.u32(), words.u32()};
    const Op op = command.op();
    if (is_well_formed(command) && has_address(command)) {
      targets_.push_back(command.w1);
    } else {
      for (const Address word : {command.w0, command.w1}) {
        if (word != 0 && segment_of(word) < segment_count) {
          loose_words_.push_back(word);
        }
      }
    }
    if (ends_setup(command)) {
      add(std::exchange(setup, {}));
      image.reset();
    } else if (!is_well_formed(command)) {
      // Vertices can look like single commands. Only a sync may come between an image and its load unchecked.
      image = op >= Op::load_sync && op <= Op::full_sync ? image : std::nullopt;
    } else if (op == Op::texture_image && segment_of(command.w1) < segment_count) {
      image = command;
    } else if (op == Op::tile) {
      setup.has_indexed_tile |= names_indices(command);
      setup.has_ci4_tile |= texel_format_in(command.w0) == TexelFormat{TexelFormat::color_index, 0};
    } else if (image && op == Op::load_palette) {
      setup.palettes.push_back({image->w1, 2 * (std::size_t{bits(command.w1, 14, 10)} + 1)});
    } else if (image && (op == Op::load_block || op == Op::load_tile)) {
      (names_indices(*image) ? setup.indexed_texels : setup.other_texels)
          .push_back({image->w1, reach_of(command, *image)});
    }
  }
  add(std::move(setup));
}

void PaletteUsers::add(Setup setup) {
  // A load need not say what its texels are.
  if (setup.indexed_texels.empty() && setup.has_indexed_tile) {
    setup.indexed_texels = setup.other_texels;
  }
  is_in_doubt_ |= setup.palettes.empty() && !setup.indexed_texels.empty();
  if (!setup.palettes.empty()) {
    setups_.push_back(std::move(setup));
  }
}

bool PaletteUsers::belong_together(Range palette, Range texels) const {
  const auto is_palette = [&](Range load) { return load.start == palette.start; };
  const auto is_texels = [&](Range load) {
    return load.start == texels.start && load.size <= round_up(texels.size, Command::size);
  };
  const auto touches_either = [&](Range load) { return load.overlaps(palette) || load.overlaps(texels); };
  bool is_loaded = false;
  for (const Setup& setup : setups_) {
    if (std::ranges::none_of(setup.palettes, [&](Range load) { return load.overlaps(palette); }) &&
        std::ranges::none_of(setup.indexed_texels, touches_either)) {
      continue;
    }
    if (setup.indexed_texels.empty() || !std::ranges::all_of(setup.indexed_texels, is_texels) ||
        !std::ranges::all_of(setup.palettes, is_palette)) {
      return false;
    }
    is_loaded = true;
  }
  return is_loaded && !is_in_doubt_ && !std::ranges::binary_search(loose_words_, palette.start);
}

std::size_t PaletteUsers::room_after(Address address) const {
  const auto next = std::ranges::upper_bound(targets_, address);
  return next != targets_.end() ? *next - address : SIZE_MAX;
}

}  // namespace ripkit::n64
