#include "fsh/shapes.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "fsh/decode.hpp"
#include "fsh/palette.hpp"
#include "fsh/transparency.hpp"
#include "fsh/unconfirmed.hpp"

namespace ripkit::fsh {
namespace {

/// All that decoding an entry takes, once the parse is over.
struct Shape {
  Record record;
  std::vector<Level> levels;
  std::shared_ptr<const std::vector<Rgba>> palette;
  ColorKey key;

  Pixels decode(std::size_t number) const {
    const Level& level = levels[number];
    const PixelType& type = *level.type;
    const Blob payload = read_payload(record, level.end(), "pixels");
    Pixels pixels = decode_level(level, payload.bytes());
    if (pixels.layout() == Pixels::Layout::rgba) {
      // The full size decides for all levels.
      if (key.kind != ColorKey::Kind::none && has_half_alpha(type, pixels.colors()) &&
          (number == 0 || has_half_alpha(type, decode_level(levels.front(), payload.bytes()).colors()))) {
        double_alpha(pixels.colors());
      }
      clear_keyed_colors(key, type, pixels.colors());
      return pixels;
    }
    if (palette) {
      pixels.palette = *palette;
    }
    clear_keyed_colors(key, type, pixels.palette);
    if (key.kind == ColorKey::Kind::index && key.index < pixels.palette.size()) {
      pixels.palette[key.index] = {};
    }
    return pixels;
  }

  /// Whether the key finds something to act on, beyond what it did when the palette was read.
  bool is_keyed() const {
    const Level& level = levels.front();
    const PixelType& type = *level.type;
    if (key.kind == ColorKey::Kind::index) {
      const auto* indices = type.as<Indices>();
      return key.index < (palette ? palette->size() : indices != nullptr ? indices->own_colors : 0);
    }
    if (palette || !key_may_change(key, type)) {
      return palette && key_changes(key, type, *palette);
    }
    // Damage is reported when the image is loaded.
    const auto pixels =
        attempt([&] { return decode_level(level, read_payload(record, level.end(), "pixels").bytes()); });
    return pixels &&
           key_changes(key, type, pixels->layout() == Pixels::Layout::rgba ? pixels->colors() : pixels->palette);
  }
};

void describe(const Chain& chain, Outline outline) {
  const Record& head = chain.head;
  if (!chain.long_name.empty()) {
    outline.set("long name", chain.long_name);
  }
  outline.set("type", describe_type(head.type));
  Array attachments;
  if (is_palette(head.type)) {
    outline.set("colors", head.width);
  } else if (is_attachment(head.type)) {
    attachments.push_back(describe_attachment(head));
  } else {
    outline.set("width", head.width);
    outline.set("height", head.height);
    outline.set("pivot", head.pivot);
    outline.set("position", head.position);
  }
  if (head.packed) {
    outline.set("packed", true);
  }
  if (head.swizzled) {
    outline.set("swizzled", true);
  }
  attachments.append_range(chain.attachments | std::views::transform(describe_attachment));
  if (!attachments.empty()) {
    outline.set("attachments", std::move(attachments));
  }
}

class ImageLister {
 public:
  ImageLister(const Archive& archive, Context& context)
      : archive_(archive), context_(context), palettes_(archive, context) {}

  std::vector<Image> list() {
    for (std::size_t i = 0; i < archive_.entries.size(); ++i) {
      add_entry(i);
    }
    if (without_palette_ > 0) {
      context_.diagnostics.warn(Code::missing_companion,
                                fmt::format("no palette for {}, so the indices are written as grey (--palette FILE "
                                            "names one)",
                                            counted(without_palette_, "image")));
    }
    return std::move(images_);
  }

 private:
  bool is_font() const { return has_font_magic(bytes_of(archive_.magic)); }

  /// Names repeat, so the position comes first.
  std::string name_of(std::size_t position, std::string_view label) const {
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(archive_.entries.size() - 1).size());
    label = trim(label);
    return legal_name(fmt::format("{:0{}}{}{}", position, digits, label.empty() ? "" : "_", label));
  }

  void add_entry(std::size_t position) {
    const Slot& entry = archive_.entries[position];
    std::string name = name_of(position, entry.name);
    const Outline outline = context_.outline.child(std::to_string(position));
    outline.set("name", entry.name);
    try {
      const Chain chain = read_chain(archive_, entry, outline);
      if (!chain.long_name.empty()) {
        name = name_of(position, chain.long_name);
      }
      if (outline) {
        describe(chain, outline);
      }
      if (!is_palette(chain.head.type) && !is_attachment(chain.head.type)) {
        add_image(chain, name, outline);
      }
    } catch (const Error& error) {
      if (context_.options.select.empty() || outline || is_font()) {
        context_.diagnostics.error(error.code(), fmt::format("{}: {}", name, error.what()));
      } else {  // it is to fail the input only if it is selected
        images_.push_back({.name = name, .load = [error]() -> Picture { throw error; }});
      }
    }
  }

  const PixelType& type_of(const Record& image) const {
    // PS1 fonts have the high nibble first, like those of the PC.
    return pixel_type(is_font() && image.type == 0x40 ? 0x7A : image.type);
  }

  void add_image(const Chain& chain, const std::string& name, Outline outline) {
    const PixelType& type = type_of(chain.head);
    Shape shape{chain.head, levels_of(chain.head, type), nullptr, context_.options.color_key};
    outline.set("mips", shape.levels.size());
    if (type.needs_palette()) {
      const Palette palette = palettes_.choose(chain, type);
      shape.palette = palette.colors;
      outline.set("palette", palette.origin.empty() ? Value() : Value(palette.origin));
      // The 4 bits of a font are coverage, which is what grey shows.
      without_palette_ += palette.origin.empty() && !(is_font() && type.bits_per_pixel() == 4) ? 1 : 0;
    }
    remark_on(chain, shape, name);
    const auto shared = std::make_shared<const Shape>(std::move(shape));
    for (std::size_t i = 0; i < (context_.options.mips ? shared->levels.size() : 1); ++i) {
      images_.push_back({i == 0 ? name : fmt::format("{}.mip{}", name, i), shared->levels[i].width,
                         shared->levels[i].height, [shared, i] { return shared->decode(i); }});
    }
  }

  void remark_on(const Chain& chain, const Shape& shape, const std::string& name) {
    Diagnostics& diagnostics = context_.diagnostics;
    if (chain.cut_short) {
      diagnostics.warn(Code::truncated, name + ": the data ends before its attachments");
    }
    warn_if_unconfirmed(chain.head, *shape.levels.front().type, diagnostics);
    if (!diagnostics.applied().contains("--color-key") && shape.is_keyed()) {
      diagnostics.mark_applied("--color-key");
    }
    if (context_.options.mips && shape.levels.size() > 1) {
      diagnostics.mark_applied("--mips");
      if (archive_.magic == "SHPI") {
        warn_unconfirmed(diagnostics, "the mip levels of SHPI archives");
      }
    }
    if (chain.head.transposed) {
      diagnostics.warn(Code::unconfirmed, name + ": is marked as transposed, and is written as it is stored");
    }
    if (context_.options.mips && shape.levels.size() <= chain.head.extra_levels) {
      diagnostics.note(Code::left_out, name + ": the mip levels that it declares fit no known layout");
    } else if (!context_.options.mips && shape.levels.size() > 1) {
      diagnostics.note(Code::left_out, "left out: mip levels (add --mips)");
    }
  }

  const Archive& archive_;
  Context& context_;
  Palettes palettes_;
  std::vector<Image> images_;
  std::size_t without_palette_ = 0;
};

}  // namespace

Match probe_shapes(const Probe& file) {
  return has_archive_magic(file.head) && namesake_if_text(file) == Match::no ? Match::certain : namesake_if_text(file);
}

Asset parse_shapes(Context& context) {
  const Archive archive = read_archive(context.source, context.outline);
  if (archive.magic != "SHPI" && archive.magic != "SHPS") {
    warn_unconfirmed(context.diagnostics, archive.magic + " archives");
  }
  return {.images = ImageLister(archive, context).list()};
}

Match probe_font(const Probe& file) {
  return has_font_magic(file.head) && namesake_if_text(file) == Match::no ? Match::certain : Match::no;
}

Asset parse_font(Context& context) {
  const Archive font = read_font(context.source, context.outline);
  std::vector<Image> images = ImageLister(font, context).list();
  return images.size() == 1 ? Asset{.image = std::move(images.front())} : Asset{.images = std::move(images)};
}

}  // namespace ripkit::fsh
