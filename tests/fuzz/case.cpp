#include "fuzz/case.hpp"

#include <mutex>

#include "builders/collections.hpp"
#include "codec/deflate.hpp"
#include "ripkit/load.hpp"
#include "support/memory_companions.hpp"

namespace ripkit::fuzz {
namespace {

constexpr std::string_view before_path = "\n-- ";
constexpr std::string_view after_path = " --\n";

/// Removes both from `text`.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + mark.size(), text.size()));
  return taken;
}

/// Adds the companions that a parser finds to a case, for as long as they fit.
class Collector final : public Companions {
 public:
  Collector(const build::Files& tree, Case& out, std::size_t room)
      : tree_(tree), inner_(tree, out.input), out_(out), room_(room) {}

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override {
    std::optional<Source> found = inner_.find(name, folders);
    const std::scoped_lock lock(mutex_);
    if (found && found->size() <= room_ && out_.files.insert(*tree_.find(found->path())).second) {
      room_ -= found->size();
    }
    return found;
  }

  std::vector<std::string> list(std::string_view folder) const override { return inner_.list(folder); }
  std::string folder_name(std::string_view folder) const override { return inner_.folder_name(folder); }
  std::string describe(const SearchPath& folders) const override { return inner_.describe(folders); }

 private:
  const build::Files& tree_;
  test::MemoryCompanions inner_;
  Case& out_;
  mutable std::size_t room_;
  mutable std::mutex mutex_;
};

/// Of the formats that no family builds files for.
build::Files other_seeds() {
  const auto dds = [](std::string_view code, const std::array<std::uint32_t, 5>& layout, std::uint32_t dxgi = 0) {
    build::Writer file;
    file.text("DDS ").u32(124).u32(0x1007).u32(5).u32(6).zeros(56).u32(32).u32(code.empty() ? 0x41 : 4).text(code, 4);
    for (const std::uint32_t word : layout) {
      file.u32(word);
    }
    file.u32(0x1000).zeros(16);
    if (dxgi != 0) {
      file.u32(dxgi).u32(3).u32(0).u32(1).u32(0);
    }
    for (unsigned i = 0; i < 120; ++i) {
      file.u8(i * 37);
    }
    return file.data();
  };
  // One member, deflated as a block that is stored.
  const auto zip = [](std::string_view name, const Buffer& content) {
    build::Writer fields;
    fields.u16(20).u16(0).u16(8).u32(0).u32(crc32(content)).u32(content.size() + 5).u32(content.size());
    fields.u16(name.size()).u16(0);
    build::Writer file;
    file.text("PK\3\4").bytes(fields.data()).text(name).u8(1).u16(content.size()).u16(~content.size()).bytes(content);
    const std::size_t directory = file.size();
    file.text("PK\1\2").u16(20).bytes(fields.data()).zeros(14).text(name);
    const std::size_t directory_size = file.size() - directory;
    return file.text("PK\5\6").u32(0).u16(1).u16(1).u32(directory_size).u32(directory).u16(0).data();
  };
  return {{"mod.zip", zip("sky/dxt1.dds", dds("DXT1", {}))},
          {"argb.dds", dds("", {32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000})},
          {"4444.dds", dds("", {16, 0xF00, 0xF0, 0xF, 0xF000})},
          {"dxt1.dds", dds("DXT1", {})},
          {"dxt5.dds", dds("DXT5", {})},
          {"ati2.dds", dds("ATI2", {})},
          {"bc7.dds", dds("DX10", {}, 98)},
          {"juiced2.d9m", Buffer(8)},
          {"psp.ppm", Buffer(8)}};
}

}  // namespace

Case Case::unpack(std::string_view bytes) {
  Case unpacked{std::string(take_until(bytes, before_path))};
  do {
    const std::string path(take_until(bytes, after_path).substr(0, 200));
    if (unpacked.files.empty()) {
      unpacked.input = path;
    }
    unpacked.files.emplace(path, build::buffer_of(take_until(bytes, before_path)));
  } while (!bytes.empty());
  return unpacked;
}

std::string Case::packed() const {
  std::string bytes = switches;
  const auto append = [&](const std::string& path) {
    bytes.append(before_path).append(path).append(after_path).append(chars_of(files.at(path)));
  };
  append(input);
  for (const auto& [path, content] : files) {
    if (path != input) {
      append(path);
    }
  }
  return bytes;
}

Options Case::options() const {
  Options chosen;
  for (std::size_t layer = 0; has('l') && layer < layer_names.size(); ++layer) {
    chosen.layers.insert(static_cast<Layer>(layer));
  }
  if (has('p')) {
    chosen.paint = Rgb{200, 30, 30};
  }
  if (has('s')) {
    chosen.select = {"*"};
  }
  if (has('k')) {
    chosen.color_key.kind = has('i') ? ColorKey::Kind::index : has('z') ? ColorKey::Kind::zero16 : ColorKey::Kind::rgb;
  }
  chosen.variant = has('v') ? "all" : "";
  chosen.all_lods = has('a');
  chosen.mips = has('m');
  chosen.bake_lighting = chosen.lift_decals = !has('r');
  chosen.scale = has('x') ? 100 : 1;
  return chosen;
}

std::vector<Seed> seeds_in(const build::Files& tree, std::size_t most_bytes) {
  std::vector<Seed> seeds;
  for (const auto& [path, bytes] : tree) {
    if (bytes.size() > most_bytes) {
      continue;
    }
    const Source source(path, Blob::own(bytes));
    if (const Format* format = detect(source)) {
      Case content{"dlvamp", path, {{path, bytes}}};
      Diagnostics ignored;
      load(source, Collector(tree, content, most_bytes - bytes.size()), content.options(), ignored);
      seeds.push_back({format->name, std::move(content)});
    }
  }
  return seeds;
}

std::vector<Seed> built_seeds() {
  std::vector<Seed> seeds = seeds_in(other_seeds(), SIZE_MAX);
  for (const build::Collection& collection : build::collections()) {
    for (Seed& seed : seeds_in(collection.seeds(), SIZE_MAX)) {
      seeds.push_back(seed);
      seed.content.switches = "";
      seeds.push_back(std::move(seed));
    }
  }
  return seeds;
}

build::Files read_tree(const std::string& folder) {
  build::Files tree;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) {
      const Blob bytes = open_file(entry.path()).read();
      tree[entry.path().lexically_relative(folder).generic_string()].assign(bytes.bytes().begin(), bytes.bytes().end());
    }
  }
  return tree;
}

}  // namespace ripkit::fuzz
