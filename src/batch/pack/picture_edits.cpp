#include "batch/pack/picture_edits.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/reader.hpp"
#include "batch/pack/compare.hpp"
#include "batch/run/picture_names.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "ripkit/export.hpp"

namespace ripkit {
namespace {

struct EditedFile {
  std::string name;
  Source source;
};

/// One picture of an asset, and what the folder of edits has for it.
struct PictureSlot {
  std::vector<EditedFile> files;
  std::vector<ImageEdit> edits;
  Diagnostics messages;
};

void add_files(const std::string& stem, EditLookup& edited, PictureSlot& slot) {
  for (const auto type : {ImageFile::Type::png, ImageFile::Type::dds, ImageFile::Type::jpeg}) {
    const std::string name = stem + std::string(extension_of(type));
    if (const std::optional<Source> source = edited.find(name)) {
      slot.files.emplace_back(name, *source);
    }
  }
}

bool is_own_dds(const Image& image, const ImageFile& file) {
  return file.type == ImageFile::Type::dds &&
         chars_of(OutputFile{.pieces = export_dds(image)}.joined()) == chars_of(file.bytes.bytes());
}

std::optional<ImageEdit> edit_in(const EditedFile& saved, const Image& image, Diagnostics& diagnostics) {
  const ImageFile file = read_image_file(saved.source);
  if (is_own_dds(image, file)) {
    return std::nullopt;
  }
  const MemoryBudget::Lease lease = lease_for(image);
  std::optional<Pixels> before;
  std::optional<Pixels> after;
  side_by_side([&] { after = decode(file); },
               [&] { before = within("its original", [&] { return decode(image.load()); }); });
  std::optional<EditedPixels> pixels = difference(*before, std::move(*after));
  if (pixels && !image.origin.store) {
    fail(Code::unsupported, "it is edited, but this kind of picture cannot be put back");
  }
  if (pixels && only_loses_alpha(*before, *pixels)) {
    diagnostics.warn(Code::default_used,
                     saved.name +
                         ": only its transparency differs; if that is no edit of yours, save it with its "
                         "alpha, or give pack the --color-key that convert had",
                     saved.name);
  }
  if (!pixels && file.type == ImageFile::Type::dds && image.origin.store) {
    // Only the store can tell whether its mip levels are new.
    Buffer none(before->count());
    pixels = EditedPixels{std::move(*before), std::move(none)};
  }
  if (!pixels) {
    return std::nullopt;
  }
  return ImageEdit{std::move(*pixels), image.origin.record, image.origin.level, file, saved.name};
}

bool changes_pixels(const ImageEdit& edit) { return std::ranges::contains(edit.changed, 1); }

/// The edits to one store, with the position of the picture that each was made to.
struct StoreEdits {
  std::shared_ptr<const ImageStore> store;
  std::vector<ImageEdit> edits;
  std::vector<Index> pictures;
};

/// One stored picture may have several names, and each name several files. Only one edit of it can stand.
std::vector<StoreEdits> by_store(std::vector<PictureSlot>& slots, std::span<const Image> images) {
  std::map<std::pair<Extent, std::size_t>, std::pair<Index, ImageEdit*>> by_place;
  for (const auto& [position, slot] : std::views::enumerate(slots)) {
    for (ImageEdit& edit : slot.edits) {
      const std::pair place(images[position].origin.store->extent_of(edit.record), edit.level);
      auto& [picture, chosen] = by_place[place];
      if (chosen == nullptr || !changes_pixels(*chosen)) {
        picture = position;
        chosen = &edit;
      } else if (changes_pixels(edit) && digest_of(edit.pixels) != digest_of(chosen->pixels)) {
        fail(Code::clash, "{} and {} are different edits of one stored picture; keep one", chosen->name, edit.name);
      }
    }
  }
  auto chosen = std::ranges::to<std::vector>(std::views::values(by_place));
  std::ranges::stable_sort(chosen, {},
                           [](const auto& item) { return std::pair(item.second->record, item.second->level); });
  std::vector<StoreEdits> stores;
  std::map<const ImageStore*, Index> positions;
  for (const auto& [picture, edit] : chosen) {
    const std::shared_ptr<const ImageStore>& store = images[picture].origin.store;
    const auto [known, is_new] = positions.try_emplace(store.get(), stores.size());
    StoreEdits& own = is_new ? stores.emplace_back(store) : stores[known->second];
    own.edits.push_back(std::move(*edit));
    own.pictures.push_back(picture);
  }
  return stores;
}

/// The position of the edit whose picture holds `bytes`, or else lies in them.
std::optional<Index> edit_at(const std::map<Extent, Index>& by_extent, const Extent& bytes) {
  const auto next = by_extent.upper_bound({bytes.file, bytes.offset, UINT64_MAX});
  if (next != by_extent.begin() && std::prev(next)->first.overlaps(bytes)) {
    return std::prev(next)->second;
  }
  return next != by_extent.end() && next->first.overlaps(bytes) ? std::optional(next->second) : std::nullopt;
}

/// Rounding to the stored type may leave nothing of an edit, which must not pass for no edit.
void warn_if_lost(const ImageEdit& edit, const Image& original, Diagnostics& diagnostics) {
  if (changes_pixels(edit) && digest_of(edit.pixels) == digest_of(decode(original.load()))) {
    diagnostics.warn(Code::approximated,
                     edit.name + ": the edit does not show, because its nearest colours are those already stored",
                     edit.name);
  }
}

void put_edits(StoreEdits& own, std::span<const Image> images, Changes& changes, Diagnostics& diagnostics) {
  std::map<Extent, Index> by_extent;
  for (Index i = 0; i < own.edits.size(); ++i) {
    by_extent.emplace(changes.edited_pictures.emplace_back(own.store->extent_of(own.edits[i].record)), i);
  }
  std::vector<bool> has_patch(own.edits.size());
  for (const Splice& splice : own.store->put(own.edits, diagnostics)) {
    const std::optional<Index> cause = edit_at(by_extent, splice.old);
    changes.patches.emplace_back(splice.old, Source("", splice.bytes), own.edits[cause.value_or(0)].name);
    if (cause) {
      has_patch[*cause] = true;
    }
  }
  for (Index i = 0; i < own.edits.size(); ++i) {
    if (!has_patch[i]) {
      warn_if_lost(own.edits[i], images[own.pictures[i]], diagnostics);
    }
  }
}

/// The other pictures in the files that change must stay as they are.
void expect_the_rest(const NamedPictures& pictures, const Changes& changes, ExpectedAsset& expected) {
  const auto files = changes.patches | std::views::transform([](const Patch& patch) { return patch.old.file; }) |
                     std::ranges::to<std::set>();
  std::vector<std::optional<ExpectedPicture>> rest(pictures.images.size());
  for_each_image(pictures.images, [&](Index i) {
    const Image& image = pictures.images[i];
    if (!image.origin.store || expected.pictures.contains(pictures.stems[i])) {
      return;
    }
    if (const Extent extent = image.origin.store->extent_of(image.origin.record); files.contains(extent.file)) {
      const MemoryBudget::Lease lease = lease_for(image);
      // A picture that is damaged in the original stays so.
      if (const auto digest = attempt([&] { return digest_of(decode(image.load())); })) {
        rest[i] = ExpectedPicture{*digest, extent};
      }
    }
  });
  for (const auto& [stem, picture] : std::views::zip(pictures.stems, rest)) {
    if (picture) {
      expected.pictures.emplace(stem, *picture);
    }
  }
}

std::vector<PictureSlot> look_up(const BuiltAsset& built, const NamedPictures& pictures, EditLookup& edited) {
  std::vector<PictureSlot> slots(pictures.images.size());
  for (const auto& [stem, slot] : std::views::zip(pictures.stems, slots)) {
    add_files(stem, edited, slot);
  }
  if (const std::span<const Image> beside = built.asset.images; built.asset.scene) {
    const std::vector<std::string> stems = stems_beside(built.stem + ".glb", beside);
    for (const auto& [stem, slot] : std::views::zip(stems, std::span(slots).last(beside.size()))) {
      add_files(stem, edited, slot);
    }
  }
  return slots;
}

}  // namespace

NamedPictures::NamedPictures(const BuiltAsset& built) : images(pictures_of(built.asset)) {
  stems = built.asset.image ? stems_of_one_picture(built.stem, built.asset) : stems_in(built.folder, images);
}

ImageFile read_image_file(const Source& file) {
  const Blob bytes = file.read();
  if (starts_with(bytes.bytes(), "DDS ")) {
    return {ImageFile::Type::dds, bytes};
  }
  return std::get<ImageFile>(open_image({file.path(), bytes}).image.load());
}

Changes edit_pictures(const BuiltAsset& built, EditLookup& edited, Diagnostics& diagnostics) {
  const NamedPictures pictures(built);
  std::vector<PictureSlot> slots = look_up(built, pictures, edited);
  for_each_image(pictures.images, [&](Index i) {
    for (const EditedFile& file : slots[i].files) {
      auto edit = attempt([&] { return edit_in(file, pictures.images[i], slots[i].messages); });
      if (!edit) {
        slots[i].messages.error(edit.error().code(), fmt::format("{}: {}", file.name, edit.error().what()), file.name);
      } else if (*edit) {
        slots[i].edits.push_back(std::move(**edit));
      }
    }
  });
  for (const PictureSlot& slot : slots) {
    diagnostics.merge(slot.messages);
  }

  Changes changes;
  ExpectedAsset expected;
  for (StoreEdits& own : by_store(slots, pictures.images)) {
    put_edits(own, pictures.images, changes, diagnostics);
    for (const auto& [edit, position] : std::views::zip(own.edits, own.pictures)) {
      expected.pictures[pictures.stems[position]].digest = digest_of(edit.pixels);
    }
  }
  if (!changes.patches.empty()) {
    expect_the_rest(pictures, changes, expected);
    changes.expected.emplace(built.stem, std::move(expected));
  }
  return changes;
}

}  // namespace ripkit
