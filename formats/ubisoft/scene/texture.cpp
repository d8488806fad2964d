#include "ubisoft/scene/texture.hpp"

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "model/unconfirmed.hpp"
#include "ubisoft/scene/game_tree.hpp"

namespace ripkit::ubisoft {
namespace {

constexpr std::array confirmed_versions{11U, 112U};
constexpr std::array described_versions{104U, 116U, 119U, 123U, 143U, 146U};
/// Legion has the most, with three.
constexpr std::size_t most_companions = 8;

/// Orders file names by the size of the picture that they usually hold.
int size_rank(std::string_view name) {
  constexpr std::array<std::string_view, 5> endings{"*_med.xbt", "*_high.xbt", "*_ultra.xbt", "*_mips.xbt",
                                                    "*_mip0.xbt"};
  const auto* found = std::ranges::find_if(endings, [&](auto ending) { return matches_wildcard(ending, name); });
  return found == endings.end() ? -1 : static_cast<int>(found - endings.begin());
}

/// Not every missing companion is a loss: a file may name itself, or a level below one that was found.
bool would_be_larger(std::string_view missing, std::string_view best) {
  const bool extends_best = lower_case(missing).starts_with(lower_case(file_stem(best)) + "_");
  return extends_best || (!equal_ignoring_case(missing, best) && size_rank(missing) >= size_rank(best));
}

void follow_companions(LinkedXbt& xbt, const Companions& companions) {
  XbtFile& best = xbt.largest;
  std::vector<std::string> paths = best.companion_paths;
  std::vector<std::string> missing;
  for (Index i = 0; i < std::min(paths.size(), most_companions); ++i) {
    const std::string name(file_name(paths[i]));
    const std::optional<Source> source = find_in_tree(companions, paths[i]);
    if (!source) {
      missing.push_back(name);
      continue;
    }
    if (std::ranges::contains(xbt.companions, source->path(), &Source::path)) {
      continue;
    }
    xbt.companions.push_back(*source);
    const auto take_levels = [&] {
      XbtFile stored = read_xbt(*source);
      paths.append_range(stored.companion_paths);
      if (stored.area() > best.area()) {
        if (stored.dds.picture_count() < best.dds.picture_count()) {
          fail(Code::malformed, "it holds {} of {} pictures", stored.dds.picture_count(), best.dds.picture_count());
        }
        std::swap(stored, best);
      } else if (source->path() == xbt.source.path()) {
        return;
      }
      xbt.smaller.emplace_back(std::move(stored.dds), std::move(stored.source));
    };
    try_piece(name, xbt.messages, take_levels, {.code = Code::bad_companion});
  }
  for (const std::string& name : missing) {
    if (would_be_larger(name, best.source.name())) {
      xbt.messages.warn(
          Code::missing_companion,
          fmt::format("{} would give a larger picture, but was not found (--search DIR adds a folder)", name), name);
    }
  }
}

void warn_of_version(std::uint32_t version, Diagnostics& diagnostics) {
  if (std::ranges::contains(described_versions, version)) {
    warn_unconfirmed(diagnostics, fmt::format("XBT version {}", version));
  } else if (!std::ranges::contains(confirmed_versions, version)) {
    diagnostics.warn(Code::unconfirmed,
                     fmt::format("XBT version {} is unknown; the DDS file in it is taken as it is", version));
  }
}

class TextureDocument final : public Document {
 public:
  explicit TextureDocument(const ReadContext& context)
      : xbt_{context.source, read_xbt(context.source, context.outline)} {}

  void link(const LinkContext& context) override {
    xbt_ = link_xbt(xbt_.largest, context.companions);
    context.diagnostics.merge(xbt_.messages);
    if (const XbtFile& best = xbt_.largest; best.source.path() != xbt_.source.path()) {
      context.outline.set("largest", fmt::format("{} x {} in {}", best.dds.width, best.dds.height, best.source.name()));
    }
  }

  std::vector<Source> parts() const override { return xbt_.companions; }

  Asset build(const BuildContext& context) const override {
    const Dds& dds = xbt_.largest.dds;
    if (!dds.decodable()) {
      context.diagnostics.warn(Code::unsupported,
                               fmt::format("pixel format {} is not decoded, so it is written as DDS", dds.format_name));
      return {.image = xbt_.first_picture()};
    }
    Asset asset = build_pictures(xbt_.texture(), context);
    if (asset.image) {
      asset.image->identity = xbt_.largest.source.path();
    }
    return asset;
  }

 private:
  LinkedXbt xbt_;
};

}  // namespace

DdsTexture LinkedXbt::texture() const {
  DdsTexture all{.name = std::string(file_stem(source.name())), .caveats = messages};
  all.files.emplace_back(largest.dds, largest.source);
  all.files.append_range(smaller);
  if (constexpr std::string_view top_ending = "_mip0"; smaller.empty() && lower_case(all.name).ends_with(top_ending)) {
    const std::string main_file = all.name.substr(0, all.name.size() - top_ending.size()) + ".xbt";
    all.caveats.warn(
        Code::left_out,
        fmt::format("{} keeps the old picture for a distance; edit its picture to change both", main_file));
  }
  return all;
}

Image LinkedXbt::first_picture() const {
  const auto as_stored = [file = largest.source, offset = largest.dds_offset]() -> Picture {
    return ImageFile{ImageFile::Type::dds, file.read(offset, file.size() - offset)};
  };
  const Dds& dds = largest.dds;
  Image image = dds.decodable() ? first_image(texture()) : Image{"", dds.width, dds.height, as_stored};
  image.name = file_stem(source.name());
  image.identity = largest.source.path();
  return image;
}

LinkedXbt link_xbt(const XbtFile& own, const Companions& companions) {
  LinkedXbt xbt{own.source, own};
  warn_of_version(own.version, xbt.messages);
  follow_companions(xbt, companions);
  if (xbt.largest.source.path() != own.source.path()) {
    warn_of_version(xbt.largest.version, xbt.messages);
  }
  warn_if_unconfirmed(xbt.largest.dds, xbt.messages);
  return xbt;
}

std::unique_ptr<Document> read_texture_document(const ReadContext& context) {
  return read_as<TextureDocument>(context);
}

}  // namespace ripkit::ubisoft
