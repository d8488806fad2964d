#include "ea/scene/palette_editor.hpp"

#include "codec/palette.hpp"
#include "ea/scene/transparency.hpp"

namespace ripkit::ea {

PaletteEditor::PaletteEditor(std::vector<Rgba> colors, const std::optional<ShapeRecord>& record,
                             const PixelType& image_type, PaletteEntries in_use)
    : original_(std::move(colors)) {
  if (record) {
    stored_.emplace(*record);
  }
  original_.resize(in_use.size());
  colors_ = original_;
  for (std::size_t entry = 0; entry < std::size_t{1} << image_type.bits_per_pixel(); ++entry) {
    // What lies past the count may be filler, unless the picture shows otherwise.
    if (!stored_ || in_use[entry] || std::max(entry, stored_->slot_of(entry)) < stored_->count) {
      usable_.push_back(static_cast<std::uint8_t>(entry));
    }
  }
}

void PaletteEditor::allow_new_colors(const ColorKey& key, std::optional<std::size_t> hidden) {
  rules_ = {&pixel_type(stored_->record.type), key, stored_->doubles_alpha(key)};
  for (const std::uint8_t entry : usable_) {
    writable_[entry] = entry != hidden && stored_->slot_of(entry) < stored_->slots.size();
    has_hidden_entry_ |= entry == hidden;
  }
}

bool PaletteEditor::patch(std::span<std::uint8_t> indices, EditedPixels& level, PaletteEntries kept) {
  Outcome outcome = try_patch(indices, level, writable_ & ~kept);
  if (const std::optional<std::size_t> entry = full_range_entry(colors_); entry && !full_range_entry(outcome.colors)) {
    outcome = try_patch(indices, level, writable_ & ~kept.set(*entry));
  }
  std::ranges::transform(outcome.indexed.bytes(), indices.begin(), [&](std::uint8_t i) { return usable_[i]; });
  level = std::move(outcome.level);
  colors_ = std::move(outcome.colors);
  return outcome.is_exact;
}

std::optional<Splice> PaletteEditor::splice() const {
  if (colors_ == original_) {
    return std::nullopt;
  }
  const std::size_t count = stored_->slots.size();
  EditedPixels slots{Pixels(count, 1), Buffer(count)};
  for (const std::uint8_t entry : usable_) {
    if (colors_[entry] != original_[entry]) {
      slots.pixels.colors()[stored_->slot_of(entry)] = colors_[entry];
      slots.changed[stored_->slot_of(entry)] = 1;
    }
  }
  const ShapeRecord& record = stored_->record;
  const Blob old = read_payload(record, count * rules_->type->as<ColorWords>()->format.bytes, "colours");
  Buffer words(std::from_range, old.bytes());
  encode_words(*rules_, words, slots);
  return Splice{Extent{record.file->source.path(), record.payload_offset, old.size()}, Blob::own(std::move(words))};
}

PaletteEditor::Outcome PaletteEditor::try_patch(Bytes indices, const EditedPixels& level,
                                                PaletteEntries writable) const {
  Outcome outcome{Pixels(level.pixels.width(), level.pixels.height(), Pixels::Layout::indexed), level, colors_};
  PaletteRules rules{.rounded = [this](Rgba color) { return rounded(color); }};
  std::array<std::uint8_t, 256> positions{};
  for (std::size_t i = 0; i < usable_.size(); ++i) {
    positions[usable_[i]] = static_cast<std::uint8_t>(i);
    outcome.indexed.palette.push_back(colors_[usable_[i]]);
    rules.writable[i] = writable[usable_[i]];
  }
  std::ranges::transform(indices, outcome.indexed.bytes().begin(), [&](std::uint8_t i) { return positions[i]; });
  outcome.is_exact = patch_indices(outcome.indexed, rules, outcome.level);
  for (std::size_t i = 0; i < usable_.size(); ++i) {
    outcome.colors[usable_[i]] = outcome.indexed.palette[i];
  }
  return outcome;
}

Rgba PaletteEditor::rounded(Rgba color) const {
  if (!rules_) {
    return color;
  }
  if (has_hidden_entry_ && rules_->is_hole(color)) {
    return {};
  }
  EditedPixels slot{Pixels(1, 1), Buffer{1}};
  slot.pixels.colors().front() = color;
  std::array<std::uint8_t, 4> word{};
  encode_words(*rules_, word, slot);
  return slot.pixels.colors().front();
}

std::optional<std::size_t> PaletteEditor::full_range_entry(std::span<const Rgba> colors) const {
  if (!rules_ || rules_->doubles_alpha || !guesses_alpha_range(rules_->key, *rules_->type)) {
    return std::nullopt;
  }
  for (std::size_t slot = 0; slot < stored_->count; ++slot) {
    const std::size_t entry = stored_->slot_of(slot);  // the order is its own inverse
    if ((colors[entry] == original_[entry] ? stored_->slots[slot] : colors[entry]).a > ps2::opaque_alpha) {
      return entry;
    }
  }
  return std::nullopt;
}

}  // namespace ripkit::ea
