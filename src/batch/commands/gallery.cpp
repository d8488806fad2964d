#include "batch/commands/gallery.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "batch/run/idle_options.hpp"
#include "batch/run/verdict.hpp"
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

Blob picture_of(BuiltAsset& built, const Batch& batch) {
  const Asset& asset = built.asset;
  const std::span images = asset.image ? std::span(&*asset.image, 1) : std::span(asset.images);
  Pixels pixels = asset.scene && (!asset.scene->meshes.empty() || images.empty())
                      ? render(*asset.scene, batch.view, built.diagnostics)
                      : contact_sheet(images, batch.view, built.diagnostics);
  built.diagnostics.mark_applied(preview_options);
  return ImageEncoder(batch.compression).encode({.load = [&pixels] { return std::move(pixels); }}, false).bytes;
}

Preview write_preview(BuiltAsset& built, Job& job) {
  const Batch& batch = job.run.batch;
  Preview preview;
  preview.card.name = join_path(job.result.path, built.member) + built.suffix;
  preview.card.format = built.format;
  preview.card.counts = counts_of(built.asset);
  const std::string picture = join_path(picture_folder, built.stem + ".png");
  guarded(built.diagnostics, [&] {
    const std::vector<std::string> kept = job.resume(built.companions_modified).files_of(picture);
    // Only drawing shows a damaged texture, so --strict asks for it even where the picture is kept.
    const Blob drawn = kept.empty() || batch.strict ? picture_of(built, batch) : Blob();
    if (kept.empty()) {
      job.delivery.write({picture, drawn});
    } else {
      job.delivery.keep(kept);
      built.diagnostics.mark_applied(preview_options);
    }
    preview.card.picture = picture;
    preview.kept = !kept.empty();
  });
  return preview;
}

void Gallery::add(const Job& job, const BuiltAsset& built, Preview preview, const Written& output) {
  const Batch& batch = job.run.batch;
  Card& card = preview.card;
  card.output = output.name;
  if (!built.member.empty()) {
    card.messages = built.diagnostics.messages();
    card.status = name_of(has_failed(built, batch) ? Status::failed
                                                   : status_from(card.messages, batch, preview.kept || output.kept));
  }
  const std::scoped_lock lock(mutex_);
  members_shown_.emplace(job.index, built.member);
  cards_.emplace(std::pair(job.index, built.stem), std::move(card));
}

bool Gallery::is_on_a_members_card(Index input, const Message& message) const {
  for (std::string_view path = message.subject; !path.empty() && path != parent_of(path); path = parent_of(path)) {
    if (members_shown_.contains({input, std::string(path)})) {
      return true;
    }
  }
  return false;
}

/// The card of a member shows only that member's messages, and the card of an input shows all. An archive has no
/// picture and so no card, unless it has a warning or an error that no other card shows.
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
  const auto is_unseen = [&](const Message& message) {
    return message.level != Level::note && !is_on_a_members_card(input, message);
  };
  if (!has_own_card && std::ranges::any_of(result.messages, is_unseen)) {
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
  if (cards.empty() || run.context.is_stopped()) {
    return;
  }
  const Output page{std::string(page_name),
                    Blob::own(gallery_page(cards, run.batch.view.width, run.batch.view.height))};
  run.run_step([&] { run.outputs.write({&page, 1}); });
}

}  // namespace ripkit
