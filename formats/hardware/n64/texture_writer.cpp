#include "hardware/n64/texture_writer.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

#include "base/lazy.hpp"
#include "hardware/n64/texel_encoder.hpp"
#include "model/pixels.hpp"

namespace ripkit::n64 {
namespace {

constexpr std::size_t entry_size = 2;

/// Covers only what differs, so that edits of pictures that overlap clash no more than they must.
void add_splice(const FileRange& range, Bytes bytes, std::vector<Splice>& splices) {
  const Blob stored = range.read();
  const Bytes old = stored.bytes().first(bytes.size());
  const auto start = static_cast<std::size_t>(std::ranges::mismatch(old, bytes).in1 - old.begin());
  std::size_t end = bytes.size();
  while (end > start && old[end - 1] == bytes[end - 1]) {
    --end;
  }
  if (end > start) {
    splices.emplace_back(Extent{range.file->path(), range.offset + start, end - start},
                         Blob::own(Buffer(std::from_range, bytes.subspan(start, end - start))));
  }
}

Buffer spliced_bytes(const FileRange& range, std::span<const Splice> splices) {
  Buffer bytes(std::from_range, range.read().bytes());
  for (const auto& [old, replacement] : splices) {
    if (range.overlaps(old)) {
      const std::size_t start = std::max<std::size_t>(old.offset, range.offset);
      const std::size_t end = std::min<std::size_t>(old.offset + old.size, range.offset + range.size);
      std::ranges::copy(replacement.bytes().subspan(start - old.offset, end - start), &bytes[start - range.offset]);
    }
  }
  return bytes;
}

/// The edit of an image as one of the texels that it repeats. Of several edits to a texel, the first stands.
EditedPixels folded(const EditedPixels& edit, const TextureRecipe& recipe, const Pixels& stored) {
  EditedPixels texels{to_rgba(stored), Buffer(stored.count())};
  for (std::size_t pixel = edit.changed.size(); pixel-- > 0;) {
    if (edit.changed[pixel] != 0) {
      const std::size_t texel = recipe.texel_of(pixel);
      texels.pixels.colors()[texel] = edit.pixels.colors()[pixel];
      texels.changed[texel] = 1;
    }
  }
  return texels;
}

/// Each room that draws a texture of the scene has a place of its own for it.
TextureCopies distinct(TextureCopies copies) {
  std::set<std::pair<Extent, TextureRecipe>> seen;
  std::erase_if(copies, [&](const auto& copy) { return !seen.emplace(copy->texels.extent(), copy->recipe).second; });
  return copies;
}

bool same_colors(const Pixels& a, const Pixels& b) { return chars_of(a.bytes()) == chars_of(b.bytes()); }

class TextureWriter final : public ImageStore {
 public:
  TextureWriter(std::vector<std::string> names, std::vector<TextureCopies> copies, std::vector<PaletteScope> scopes)
      : names_(std::move(names)), copies_(std::move(copies)) {
    for (PaletteScope& scope : scopes) {
      const std::string path = scope.file->path();
      const unsigned segment = scope.segment;
      scopes_.try_emplace(path, segment, Lazy<PaletteUsers>([own = std::move(scope)] { return PaletteUsers(own); }));
    }
  }

  Extent extent_of(std::size_t record) const override { return copies_.at(record).front()->texels.extent(); }

  std::vector<Splice> put(std::span<ImageEdit> edits, Diagnostics& diagnostics) const override {
    std::vector<Splice> splices;
    std::vector<TexelLayout> layouts;
    for (const ImageEdit& edit : edits) {
      const TextureCopies copies = distinct(copies_.at(edit.record));
      const auto [width, height] = copies.front()->recipe.size;
      if (edit.pixels.width() != width || edit.pixels.height() != height) {
        fail(Code::unfit, "{} is {}x{}, but the texture must stay {}x{}", edit.name, edit.pixels.width(),
             edit.pixels.height(), width, height);
      }
      const std::size_t first_splice = splices.size();
      layouts.push_back(put_copy(edit, *copies.front(), splices, diagnostics));
      for (const auto& copy : copies | std::views::drop(1)) {
        put_copy(edit, *copy, splices, diagnostics);
      }
      warn_of_others(edit, std::span(splices).subspan(first_splice), diagnostics);
    }
    // A picture that runs on into another shows the edits of both.
    for (auto&& [edit, layout] : std::views::zip(edits, layouts)) {
      const TexturePlace& place = *copies_[edit.record].front();
      edit.pixels = to_rgba(place.recipe.repeated(decode_texels(layout, spliced_bytes(place.texels, splices))));
    }
    return splices;
  }

 private:
  struct Scope {
    unsigned segment;
    Lazy<PaletteUsers> users;

    Address address_of(const FileRange& range) const { return segment << 24U | static_cast<Address>(range.offset); }
  };

  /// Null if the file has none.
  const Scope* scope_of(const FileRange& range) const {
    const auto found = scopes_.find(range.file->path());
    return found != scopes_.end() ? &found->second : nullptr;
  }

  /// A tile may claim more than its texture has, and what comes after that must stay.
  std::size_t own_size_of(const TexturePlace& place) const {
    const Scope* scope = scope_of(place.texels);
    return std::min(place.loaded_size, scope ? scope->users->room_after(scope->address_of(place.texels)) : SIZE_MAX);
  }

  /// Gives the layout with its new palette.
  TexelLayout put_copy(const ImageEdit& edit, const TexturePlace& place, std::vector<Splice>& splices,
                       Diagnostics& diagnostics) const {
    const auto warn_if = [&](bool is_so, std::string_view text) {
      if (is_so) {
        diagnostics.warn(Code::approximated, fmt::format("{}: {}", edit.name, text), edit.name);
      }
    };
    const TextureRecipe& recipe = place.recipe;
    TexelLayout layout = recipe.layout;
    Buffer data(std::from_range, place.texels.read().bytes());
    const Pixels stored = decode_texels(layout, data);
    EditedPixels level = folded(edit, recipe, stored);
    warn_if(!same_colors(recipe.repeated(level.pixels), edit.pixels),
            fmt::format("only {}x{} pixels are stored, and the rest repeat them", layout.width, layout.height));

    const bool has_palette = layout.format.kind == TexelFormat::color_index;
    const PaletteAccess access = has_palette ? access_to(place, stored.palette.size(), edit.record) : PaletteAccess();
    const TexelLosses losses = patch_texels(layout, std::span(data).first(own_size_of(place)), access, level);
    warn_if(losses.color, "the texture holds only greys, so its colours are lost");
    warn_if(losses.alpha, "the texture's alpha is its grey, so the edited alpha is lost");
    warn_if(losses.entries && access.writable == 0,
            "other textures may use its palette, so it takes the nearest colours that are there");
    warn_if(losses.entries && access.writable > 0,
            fmt::format("it has more colours than the {} of its palette, so some take the nearest", access.count));

    warn_if(!same_colors(to_rgba(decode_texels(layout, data)), level.pixels),
            "some edited pixels lie outside the stored texture, so they are left out");
    add_splice(place.texels, data, splices);
    if (access.writable > 0) {
      add_splice(place.palette, Bytes(layout.palette).first(access.writable * entry_size), splices);
    }
    return layout;
  }

  /// `used` is the number of entries up to the last that a texel names.
  PaletteAccess access_to(const TexturePlace& place, std::size_t used, std::size_t record) const {
    if (place.entry_count > 0) {
      return {place.first_entry, place.entry_count};
    }
    if (!place.palette.file) {
      return {0, used};
    }
    // A later load may have replaced some entries.
    const Bytes entries = place.recipe.layout.palette;
    const Blob source = place.palette.read();
    std::size_t count =
        static_cast<std::size_t>(std::ranges::mismatch(entries, source.bytes()).in1 - entries.begin()) / entry_size;
    const Scope* scope = scope_of(place.palette);
    if (count < used || scope == nullptr) {
      return {0, std::max(count, used)};
    }
    // Lists often load more colours than a palette has.
    const Address start = scope->address_of(place.palette);
    count = std::clamp(scope->users->room_after(start) / entry_size, used, count);
    const Bytes spare = entries.subspan(used * entry_size, (count - used) * entry_size);
    const std::size_t own = std::ranges::all_of(spare, std::logical_not()) ? count : used;

    const TexelLayout& layout = place.recipe.layout;
    const std::size_t shown_size = layout.format.bytes_for(layout.width) * layout.height;
    const Extent extent{place.palette.file->path(), place.palette.offset, own * entry_size};
    const auto is_in_the_way = [&](const TexturePlace& other) {
      const FileRange start_of_palette{other.palette.file, other.palette.offset, entry_size};
      return other.texels.overlaps(extent) || start_of_palette.overlaps(extent);
    };
    const bool is_private =
        scope_of(place.texels) == scope && own_size_of(place) == place.texels.size &&
        scope->users->belong_together({start, extent.size}, {scope->address_of(place.texels), shown_size}) &&
        others_where(record, is_in_the_way).empty();
    return is_private ? PaletteAccess{0, own, own} : PaletteAccess{0, count};
  }

  /// The names of the pictures, `record` aside, that have a copy which passes `test`.
  std::set<std::string_view> others_where(std::size_t record, const auto& test) const {
    std::set<std::string_view> names;
    for (std::size_t other = 0; other < copies_.size(); ++other) {
      if (other != record && std::ranges::any_of(copies_[other], [&](const auto& copy) { return test(*copy); })) {
        names.insert(names_[other]);
      }
    }
    return names;
  }

  void warn_of_others(const ImageEdit& edit, std::span<const Splice> splices, Diagnostics& diagnostics) const {
    std::set<std::string_view> names;
    for (const Splice& splice : splices) {
      names.merge(
          others_where(edit.record, [&](const TexturePlace& other) { return other.texels.overlaps(splice.old); }));
    }
    if (!names.empty()) {
      diagnostics.warn(Code::approximated,
                       fmt::format("{}: other pictures show the same texels, and change with it: {}", edit.name,
                                   fmt::join(names, ", ")),
                       edit.name);
    }
  }

  std::vector<std::string> names_;
  std::vector<TextureCopies> copies_;
  /// By the path of the file.
  std::map<std::string, Scope> scopes_;
};

}  // namespace

void set_origins(std::span<Image> images, std::vector<TextureCopies> copies, std::vector<PaletteScope> scopes) {
  std::vector<std::string> names;
  std::vector<std::size_t> records;
  for (std::size_t i = 0; i < images.size(); ++i) {
    names.push_back(images[i].name);
    if (!copies[i].empty()) {
      records.push_back(i);
    }
  }
  const auto writer = std::make_shared<const TextureWriter>(std::move(names), std::move(copies), std::move(scopes));
  for (const std::size_t record : records) {
    images[record].origin = {writer, record};
  }
}

}  // namespace ripkit::n64
