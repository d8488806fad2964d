// XBT: a short header in front of a DDS file. The top levels are often split off into companions that it names.
#include "xbg/texture.hpp"

#include "base/companion.hpp"
#include "base/text.hpp"
#include "xbg/game_tree.hpp"

namespace ripkit::xbg {
namespace {

constexpr std::array confirmed_versions{11U, 112U};
constexpr std::array described_versions{104U, 116U, 119U, 123U, 143U, 146U};
constexpr std::size_t longest_header = 4096;
/// Legion has the most, with three.
constexpr std::size_t most_companions = 8;

/// One file, without its companions.
struct XbtFile {
  Source source;
  std::uint32_t version = 0;
  std::uint32_t dds_offset = 0;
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

  stored.dds = read_dds(file, source);
  describe(stored.dds, outline);
  return stored;
}

/// The higher, the larger the picture that a file of this name holds.
int size_rank(std::string_view name) {
  constexpr std::array<std::string_view, 5> endings{"*_med.xbt", "*_high.xbt", "*_ultra.xbt", "*_mips.xbt",
                                                    "*_mip0.xbt"};
  const auto* found = std::ranges::find_if(endings, [&](auto ending) { return matches_wildcard(ending, name); });
  return found == endings.end() ? -1 : static_cast<int>(found - endings.begin());
}

/// A file may name itself, or a level below one that was found.
bool would_be_larger(std::string_view missing, std::string_view best) {
  const bool extends_best = lower_case(missing).starts_with(lower_case(file_stem(best)) + "_");
  return extends_best || (!equal_ignoring_case(missing, best) && size_rank(missing) >= size_rank(best));
}

/// Adds each companion that exists to `found`, and gives the largest picture of all.
XbtFile follow_companions(XbtFile best, const Context& context, std::vector<Source>& found) {
  std::vector<std::string> paths = best.companion_paths;
  std::vector<std::string> missing;
  for (Index i = 0; i < std::min(paths.size(), most_companions); ++i) {
    const std::string name(file_name(paths[i]));
    const std::optional<Source> source = find_in_tree(context.companions, paths[i]);
    if (!source) {
      missing.push_back(name);
      continue;
    }
    if (std::ranges::contains(found, source->path(), &Source::path)) {
      continue;
    }
    found.push_back(*source);
    try_companion(name, context.diagnostics, [&] {
      XbtFile stored = read_file(*source, {});
      paths.append_range(stored.companion_paths);
      if (stored.area() <= best.area()) {
        return;
      }
      if (stored.dds.picture_count() < best.dds.picture_count()) {
        fail(Code::malformed, "it holds {} of {} pictures", stored.dds.picture_count(), best.dds.picture_count());
      }
      best = std::move(stored);
    });
  }
  for (const std::string& name : missing) {
    if (would_be_larger(name, best.source.name())) {
      context.diagnostics.warn(
          Code::missing_companion,
          fmt::format("{} would give a larger picture, but was not found (--search DIR adds a folder)", name));
    }
  }
  return best;
}

void warn_of_version(std::uint32_t version, Diagnostics& diagnostics) {
  if (std::ranges::contains(described_versions, version)) {
    diagnostics.warn(Code::unconfirmed,
                     fmt::format("no real file has confirmed how ripkit reads XBT version {}", version));
  } else if (!std::ranges::contains(confirmed_versions, version)) {
    diagnostics.warn(Code::unconfirmed,
                     fmt::format("XBT version {} is unknown; the DDS file in it is taken as it is", version));
  }
}

/// `source` itself, or the companion that holds its top level.
XbtFile open_largest(const Source& source, const Context& context, Outline outline, std::vector<Source>& companions) {
  XbtFile own = read_file(source, outline);
  warn_of_version(own.version, context.diagnostics);
  XbtFile best = follow_companions(std::move(own), context, companions);
  if (best.source.path() != source.path()) {
    outline.set("largest", fmt::format("{} x {} in {}", best.dds.width, best.dds.height, best.source.name()));
    warn_of_version(best.version, context.diagnostics);
  }
  warn_if_unconfirmed(best.dds, context.diagnostics);
  return best;
}

Image first_picture(const XbtFile& stored, const Source& namesake) {
  const auto as_stored = [source = stored.source, offset = stored.dds_offset]() -> Picture {
    return ImageFile{ImageFile::Type::dds, source.read(offset, source.size() - offset)};
  };
  Image image = stored.dds.decodable() ? first_image(stored.dds, stored.source)
                                       : Image{"", stored.dds.width, stored.dds.height, as_stored};
  image.name = file_stem(namesake.name());
  image.identity = stored.source.path();
  return image;
}

}  // namespace

Xbt open_xbt(const Source& source, const Context& context) {
  Xbt xbt{source};
  const XbtFile best = open_largest(source, context, {}, xbt.companions);
  warn_if_several(best.dds, source.name(), context.diagnostics);
  xbt.dds = best.dds;
  xbt.image = first_picture(best, source);
  return xbt;
}

Asset parse_xbt(Context& context) {
  std::vector<Source> companions;
  const XbtFile best = open_largest(context.source, context, context.outline, companions);
  if (!best.dds.decodable()) {
    context.diagnostics.warn(Code::unsupported, fmt::format("pixel format {} is not decoded, so it is written as DDS",
                                                            best.dds.format_name));
  } else if (!best.dds.is_plain()) {
    return {.images = all_images(best.dds, best.source, context.diagnostics)};
  }
  return {.image = first_picture(best, context.source)};
}

}  // namespace ripkit::xbg
