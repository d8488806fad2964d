#include "batch/gallery.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/idle_options.hpp"
#include "io/paths.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

constexpr std::string_view page_name = "index.html";
/// Apart from the outputs, so that the preview of an image never takes the place of that image.
constexpr std::string_view picture_folder = "previews";

std::string counts_of(const Asset& asset) {
  if (asset.scene) {
    return counted(count_triangles(draws_of(*asset.scene)), "triangle") + ", " +
           counted(asset.scene->images.size(), "texture");
  }
  return asset.image ? fmt::format("{} × {}", asset.image->width, asset.image->height)
                     : counted(asset.images.size(), "image");
}

}  // namespace

Blob picture_of(Found& found, const Batch& batch) {
  const Asset& asset = found.asset;
  const std::span images = asset.image ? std::span(&*asset.image, 1) : std::span(asset.images);
  Pixels pixels = asset.scene && (!asset.scene->meshes.empty() || images.empty())
                      ? render(*asset.scene, batch.view, found.diagnostics)
                      : contact_sheet(images, batch.view, found.diagnostics);
  return ImageEncoder(batch.compression).encode({.load = [&pixels] { return std::move(pixels); }}, false).bytes;
}

void Gallery::add(const Task& task, Found& found, Delivery& delivery, const std::function<std::string()>& convert) {
  Card card{.name = join_path(task.result.path, found.member) + found.choice,
            .format = std::string(found.format),
            .counts = counts_of(found.asset)};
  found.diagnostics.mark_applied(preview_options);
  const std::string picture = join_path(picture_folder, found.stem + ".png");
  guarded(found.diagnostics, [&] {
    const std::vector<std::string> kept = task.resume(batch_, delivery).files_of(picture);
    // Only drawing shows a damaged texture, so --strict asks for it even where the picture is kept.
    const Blob drawn = kept.empty() || batch_.strict ? picture_of(found, batch_) : Blob();
    if (kept.empty()) {
      delivery.write({picture, drawn});
    } else {
      delivery.keep(kept);
      found.kept = true;
    }
    card.picture = picture;
  });
  if (convert) {
    guarded(found.diagnostics, [&] { card.output = convert(); });
  }
  if (!found.member.empty()) {
    card.messages = found.diagnostics.messages();
    card.status = name_of(has_failed(found, batch_) ? Status::failed
                          : found.kept              ? Status::kept
                                                    : status_from(card.messages, batch_));
  }
  const std::scoped_lock lock(mutex_);
  cards_.emplace(std::pair(task.index, found.stem), std::move(card));
}

/// A member's card has that member's messages. All others are on the input's own, which it gets if it needs one.
void Gallery::list(Index input, const Result& result, std::vector<Card>& cards) {
  const std::size_t first = cards.size();
  bool has_own_card = false;
  for (auto entry = cards_.lower_bound({input, ""}); entry != cards_.end() && entry->first.first == input; ++entry) {
    Card& card = cards.emplace_back(std::move(entry->second));
    if (card.status.empty()) {
      card.status = name_of(result.status);
      card.messages = result.messages;
      has_own_card = true;
    }
  }
  if (!has_own_card && (result.status == Status::failed || result.status == Status::warning)) {
    cards.insert(cards.begin() + static_cast<std::ptrdiff_t>(first),
                 {.name = result.path,
                  .format = std::string(result.format != nullptr ? result.format->name : "unknown"),
                  .status = std::string(name_of(result.status)),
                  .messages = result.messages});
  }
}

void Gallery::write_page(Run& run) {
  std::vector<Card> cards;
  for (const auto& [input, result] : std::views::enumerate(run.results())) {
    list(input, result, cards);
  }
  if (cards.empty() || (batch_.stop != nullptr && *batch_.stop)) {
    return;
  }
  const Output page{std::string(page_name), Blob::own(gallery_page(cards, batch_.view.width, batch_.view.height))};
  run.finally([&] { run.tree().write({&page, 1}); });
}

}  // namespace ripkit
