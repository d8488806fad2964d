#include "builders/zelda/rom.hpp"

namespace ripkit::build::zelda {
namespace {

constexpr std::size_t file_table_row = 2;
constexpr std::size_t code_row = 3;
/// Enough for the tables of any plan, so that addresses are known before the tables are written.
constexpr std::size_t table_room = 0x1000;

class RomBuilder {
 public:
  explicit RomBuilder(const RomPlan& plan) : plan_(plan) {}

  Buffer build() {
    add(Writer()
            .text("\x80\x37\x12\x40", 0x20)
            .text("RIPKIT TEST", 0x1B)
            .text(plan_.game_code)
            .zeros(plan_.first_file_size - 0x3B - plan_.game_code.size())
            .data());
    add(Buffer(plan_.boot_size, 0x11));
    add(Buffer(std::max(table_room, 32 * plan_.objects.size())));
    add(Buffer(table_room + plan_.more_code.size()));
    Writer code = big_endian().bytes(plan_.more_code).align(4);
    for (const std::vector<Buffer>* list : {&plan_.objects, &plan_.texture_files}) {
      code.u32(0x27BDFFE8).zeros(8);
      for (const Buffer& file : *list) {
        code.bytes(add(file).data());
      }
    }
    for (const Buffer& overlay : plan_.overlays) {
      constexpr std::uint32_t loaded_at = 0x80800000;
      code.bytes(add(overlay).data()).u32(loaded_at).u32(loaded_at + overlay.size()).u32(0).u32(loaded_at).zeros(8);
    }
    const Buffer scenes = scene_table();
    code.u32(0x27BDFFE8).bytes(Bytes(scenes).first(plan_.moves_scene_table ? row_size() : scenes.size()));
    fill(code_row, code.u32(0x03E00008).data());
    for (const RomLevel& level : plan_.unlisted) {
      add_level(level);
    }
    for (const Buffer& file : plan_.last_files) {
      add(file);
    }
    return store(plan_.moves_scene_table ? scenes : Buffer());
  }

 private:
  std::size_t row_size() const { return plan_.majora ? 16 : 20; }

  /// Gives the file's start and end.
  Writer add(const Buffer& file) {
    starts_.push_back(end_);
    files_.push_back(Writer().bytes(file).align(16).data());
    end_ += static_cast<std::uint32_t>(files_.back().size());
    return words({starts_.back(), end_});
  }

  void fill(std::size_t row, const Buffer& content) {
    files_[row] = Writer().bytes(content).zeros(files_[row].size() - content.size()).data();
  }

  Writer add_level(const RomLevel& level) {
    Buffer scene = level.scene;
    auto room_list = scene.begin() + LevelFile(0).next();  // the first data
    for (const Buffer& room : level.rooms) {
      room_list = std::ranges::copy(add(room).data(), room_list).out;
    }
    return add(scene);
  }

  Buffer scene_table() {
    Writer table;
    for (const auto& [id, level] : plan_.levels) {
      table.zeros(id * row_size() - table.size()).bytes(add_level(level).data());
      plan_.majora ? table.zeros(3).u8(level.draw_config).zeros(4) : table.zeros(9).u8(level.draw_config).zeros(2);
    }
    return table.data();
  }

  Buffer store(const Buffer& after_rows) {
    Writer rom;
    Writer rows = big_endian();
    for (std::size_t row = 0; row < files_.size(); ++row) {
      const bool packs = plan_.packed && row > file_table_row;
      rows.u32(starts_[row]).u32(starts_[row] + files_[row].size()).u32(rom.size());
      rom.bytes(packs ? yaz0_of(files_[row]) : files_[row]).align(16);
      rows.u32(packs ? rom.size() : 0);
    }
    fill(file_table_row, rows.zeros(16).bytes(after_rows).data());
    Buffer bytes = rom.data();
    std::ranges::copy(files_[file_table_row], bytes.begin() + starts_[file_table_row]);
    return bytes;
  }

  const RomPlan& plan_;
  std::vector<Buffer> files_;
  std::vector<std::uint32_t> starts_;
  std::uint32_t end_ = 0;
};

}  // namespace

Buffer rom_of(const RomPlan& plan) { return RomBuilder(plan).build(); }

Buffer byte_swapped(Buffer rom, std::size_t group) {
  for (auto at = rom.begin(); at != rom.end(); at += static_cast<std::ptrdiff_t>(group)) {
    std::reverse(at, at + static_cast<std::ptrdiff_t>(group));
  }
  return rom;
}

}  // namespace ripkit::build::zelda
