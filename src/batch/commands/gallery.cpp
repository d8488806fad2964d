#include "batch/commands/gallery.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/commands/local_paths.hpp"
#include "batch/commands/merged_run.hpp"
#include "batch/commands/previews.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

constexpr std::string_view page_name = "index.html";

LocalPaths local_paths_of(const Run& run) {
  LocalPaths paths;
  const InputFolder& root = run.plan.root();
  for (const std::string& spelling : {root.real, root.shown}) {
    paths.add_root(spelling.empty() ? "." : spelling);
  }
  for (const std::string& folder : run.batch.options.search) {
    paths.add_folder(typed_path(folder));
  }
  paths.add_folder(typed_path(run.batch.output));
  return paths;
}

/// The gravest first.
void prepare_to_show(std::vector<Message>& messages, const LocalPaths& paths) {
  std::ranges::stable_sort(messages, std::greater(), &Message::level);
  for (Message& message : messages) {
    message.text = paths.hidden_in(message.text);
  }
}

Card prepared(Card card, const LocalPaths& paths) {
  prepare_to_show(card.messages, paths);
  // The page shows a card's only tile in its place, with the card's messages.
  if (card.tiles.size() == 1) {
    Tile& tile = card.tiles.front();
    tile.messages.clear();
    card.title = tile.path.empty() ? tile.title : card.title;
  }
  for (Tile& tile : card.tiles) {
    prepare_to_show(tile.messages, paths);
  }
  return card;
}

Card card_of(const Input& input, const Result& result, std::vector<Tile> tiles) {
  return {.title = title_of(input.real_path()),
          .path = join_path(input.folder->output, input.name),
          .format = std::string(result.format != nullptr ? result.format->name : "unknown"),
          .status = std::string(name_of(result.status)),
          .messages = result.messages,
          .tiles = std::move(tiles)};
}

bool has_problem(const std::vector<Message>& messages) {
  return std::ranges::any_of(messages, [](const Message& message) { return message.level != Level::note; });
}

Card card_of_merged(const std::vector<Tile>& tiles, const Diagnostics& of_inputs) {
  const Tile& model = tiles.front();
  const bool inherits_warning = model.status == name_of(Status::ok) && has_problem(of_inputs.messages());
  return {.title = model.title,
          .path = std::string(merged_name),
          .format = model.format,
          .status = inherits_warning ? std::string(name_of(Status::warning)) : model.status,
          .messages = of_inputs.messages(),
          .tiles = tiles};
}

/// Sets a card with only some members of an archive apart from those with others. Empty if it has all.
std::string selection_in(const Card& card, const Format* format, const Options& options) {
  const bool has_members =
      reader_as<ArchiveReader>(format) != nullptr || !std::ranges::all_of(card.tiles, &std::string::empty, &Tile::path);
  return has_members && !options.select.empty() ? " --select " + join(options.select) : "";
}

struct PageUpdate {
  Output file;
  bool changes_anything;
  /// The old page is just as ripkit wrote it, so the new one has all that is worth keeping of it.
  bool supersedes;
};

PageUpdate update_for(const std::string& path, const Page& newer) {
  const std::uint64_t size = type_of_name(path) == FileType::file ? info_of(path).size : 0;
  const Blob old = size > 0 && size <= limits::file_bytes ? file_source(path, size).read() : Blob();
  const std::string_view old_html = chars_of(old.bytes());
  Page page = Page::read(old_html);
  const bool supersedes = page.html() == old_html;
  page.add(newer);
  const Blob html = Blob::own(page.html());
  return {Output{std::string(page_name), html}, chars_of(html.bytes()) != old_html, supersedes};
}

void merge_into(OutputTree& outputs, const Page& page) {
  const std::string path = outputs.path_of(page_name);
  std::optional<FileLock> lock;
  // A run that changes nothing needs no lock, and so no right to write. Without the lock a read may fail, because
  // another run replaces the page meanwhile.
  std::expected<PageUpdate, Error> update = attempt([&] { return update_for(path, page); });
  if (update && !update->changes_anything) {
    ++outputs.counts().kept;
    return;
  }
  within(path, [&] {
    if (!outputs.dry_run()) {
      if (const std::error_code fault = make_folders(parent_of(absolute_path(path)))) {
        fail_io("write", fault);
      }
      lock.emplace(outputs.path_of(std::string(temporary_prefix) + "lock-gallery"));
    }
    update = update_for(path, page);
  });
  outputs.write({&update->file, 1}, update->supersedes ? NamedBy::user : NamedBy::ripkit);
}

}  // namespace

void Gallery::add(const Job& job, const BuiltAsset& built, std::vector<Tile> tiles) {
  const std::scoped_lock lock(mutex_);
  if (job.run.batch.merge && built.asset.scene) {
    merged_tiles_ = std::move(tiles);
    return;
  }
  InputTiles& of_input = inputs_[job.index];
  of_input.by_stem[built.stem].append_range(std::views::as_rvalue(tiles));
  of_input.suffixes.insert(built.suffix);
}

/// An input without a tile gets a card only if something is wrong with it. One that is merged has its messages on the
/// merged card, and so leaves its own card from an earlier run alone.
Page Gallery::page_of(const Run& run) {
  Page page;
  const LocalPaths paths = local_paths_of(run);
  Diagnostics of_merged_inputs;
  for (Index i = 0; i < run.plan.inputs().size(); ++i) {
    const Input& input = run.plan.inputs()[i];
    const Result& result = run.results()[i];
    std::vector<Tile> tiles;
    for (auto& [stem, of_asset] : inputs_[i].by_stem) {
      tiles.append_range(std::views::as_rvalue(of_asset));
    }
    if (tiles.empty() && result.messages.empty()) {
      continue;
    }
    Card card = card_of(input, result, std::move(tiles));
    if (run.batch.merge && card.tiles.empty() && result.status != Status::failed) {
      for (const Message& message : card.messages) {
        of_merged_inputs.add({message.level, message.code, card.path + ": " + message.text});
      }
    } else if (!card.tiles.empty() || has_problem(card.messages)) {
      const std::string key = input.stem() + join({std::from_range, inputs_[i].suffixes}, "") +
                              selection_in(card, result.format, run.batch.options);
      page.add(key, prepared(std::move(card), paths));
    }
  }
  if (!merged_tiles_.empty()) {
    page.add(merged_name, prepared(card_of_merged(merged_tiles_, of_merged_inputs), paths));
  }
  return page;
}

void Gallery::write_page(Run& run) {
  if (run.size() == 0 || run.context.is_stopped()) {
    return;
  }
  run.run_step([&] {
    if (const Page page = page_of(run); !page.empty()) {
      merge_into(run.outputs, page);
    }
  });
}

}  // namespace ripkit
