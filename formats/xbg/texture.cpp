// XBT: a short header in front of a DDS file. The top levels are often split off into companions that it names.
#include "xbg/texture.hpp"

#include "base/companion.hpp"
#include "base/text.hpp"
#include "xbg/game_tree.hpp"

namespace ripkit::xbg {
namespace {

constexpr std::array known_versions{11U, 104U, 112U, 116U, 119U, 123U, 143U, 146U};
constexpr std::size_t longest_header = 4096;
/// Legion has the most, with three.
constexpr std::size_t most_companions = 8;

/// One file, without its companions.
struct XbtFile {
  Source source;
  std::uint32_t version = 0;
  std::uint32_t dds_offset = 0;
  std::uint64_t pixel_offset = 0;
  Dds dds;
  std::vector<std::string> companion_paths;

  std::uint64_t area() const { return std::uint64_t{dds.width} * dds.height; }
};

/// Where the paths start differs between versions, so every printable run that ends in .xbt counts as one.
std::vector<std::string> paths_in(std::string_view header) {
  const auto is_printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
  std::vector<std::string> paths;
  for (std::string_view run : split(header, {"\0", 1})) {
    run.remove_prefix(std::find_if_not(run.rbegin(), run.rend(), is_printable).base() - run.begin());
    // The hash or length in front of a path may be printable too.
    if (const std::size_t root = lower_case(run).find("graphics\\"); root < run.find('\\')) {
      run.remove_prefix(root);
    }
    if (equal_ignoring_case(file_extension(run), ".xbt")) {
      paths.emplace_back(run);
    }
  }
  return paths;
}

XbtFile read_file(const Source& source, Outline outline) {
  const Blob head = source.head(longest_header + dds_header_size);
  Reader file(head.bytes(), std::endian::little, outline);
  file.expect(xbt_magic, "magic");
  XbtFile stored{source, file.u32("version")};
  outline.set("version", stored.version);
  stored.dds_offset = file.u32("DDS offset");
  if (stored.dds_offset < file.position() || stored.dds_offset > longest_header) {
    file.reject(Code::malformed, "XBT version {}: a header of {} bytes is impossible", stored.version,
                stored.dds_offset);
  }
  const std::string_view header = chars_of(file.bytes(stored.dds_offset - file.position(), "header"));
  const std::size_t before_paths = stored.version == 112 ? 20 : 16;
  stored.companion_paths = paths_in(header.substr(std::min(before_paths, header.size())));
  outline.set("companions", array_of(stored.companion_paths));

  stored.dds = read_dds_header(file);
  stored.pixel_offset = file.position();
  outline.set("width", stored.dds.width);
  outline.set("height", stored.dds.height);
  outline.set("pixels", stored.dds.format_name);
  outline.set("mips", stored.dds.mip_count);
  if (const std::uint64_t left = source.size() - stored.pixel_offset; left < stored.dds.level_size()) {
    fail(Code::truncated, "offset {:#x}: expected {} bytes for pixels, but only {} are left", stored.pixel_offset,
         stored.dds.level_size(), left);
  }
  return stored;
}

Picture load(const XbtFile& stored) {
  if (!stored.dds.decodable()) {
    return ImageFile{ImageFile::Type::dds,
                     stored.source.read(stored.dds_offset, stored.source.size() - stored.dds_offset)};
  }
  const Blob pixels = stored.source.read(stored.pixel_offset, stored.dds.level_size());
  Dds dds = stored.dds;
  dds.pixels = pixels.bytes();
  return decode(dds);
}

/// Adds each companion that exists to `found`, and gives the largest picture of all.
XbtFile follow_companions(XbtFile best, const Context& context, std::vector<Source>& found) {
  std::vector<std::string> paths = best.companion_paths;
  for (Index i = 0; i < std::min(paths.size(), most_companions); ++i) {
    const std::string name(file_name(paths[i]));
    const std::optional<Source> source = find_in_tree(context.companions, paths[i]);
    if (!source) {
      // Too common to warn of: games keep these in archives of their own.
      if (!equal_ignoring_case(name, best.source.name())) {
        context.diagnostics.note(Code::missing_companion,
                                 fmt::format("{} would give a larger picture, but was not found", name));
      }
      continue;
    }
    if (std::ranges::contains(found, source->path(), &Source::path)) {
      continue;
    }
    found.push_back(*source);
    try_companion(name, context.diagnostics, [&] {
      XbtFile stored = read_file(*source, {});
      paths.append_range(stored.companion_paths);
      if (stored.area() > best.area()) {
        best = std::move(stored);
      }
    });
  }
  return best;
}

}  // namespace

Xbt open_xbt(const Source& source, const Context& context, Outline outline) {
  XbtFile own = read_file(source, outline);
  if (!std::ranges::contains(known_versions, own.version)) {
    context.diagnostics.warn(
        Code::unconfirmed, fmt::format("XBT version {} is unknown; the DDS file in it is taken as it is", own.version));
  }
  Xbt xbt{source};
  const XbtFile best = follow_companions(std::move(own), context, xbt.companions);
  if (best.source.path() != source.path()) {
    outline.set("largest", fmt::format("{} x {} in {}", best.dds.width, best.dds.height, best.source.name()));
  }
  xbt.dds = best.dds;
  xbt.image = {std::string(file_stem(source.name())), best.dds.width, best.dds.height, [best] { return load(best); },
               best.source.path()};
  return xbt;
}

}  // namespace ripkit::xbg
