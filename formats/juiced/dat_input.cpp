#include "juiced/dat_input.hpp"

#include "base/text.hpp"
#include "juiced/dat_names.hpp"
#include "juiced/ddt.hpp"
#include "juiced/game_files.hpp"
#include "juiced/model_scene.hpp"
#include "juiced/track_scene.hpp"

namespace ripkit::juiced {
namespace {

using SharedArchive = std::shared_ptr<const Archive>;
using Parser = Asset (*)(Context&);

/// Null for other kinds of file. These leave the `unconfirmed` warning to their archive.
Parser parser_for(std::string_view path) {
  static const std::map<std::string_view, Parser> parsers{
      {".boh", parse_tree},  {".d8m", parse_mesh},           {".tdf", parse_track},  {".d8g", parse_layer},
      {".dlh", parse_props}, {".d8w", parse_track_textures}, {".ddt", parse_texture}};
  const auto found = parsers.find(file_extension(path));
  return found == parsers.end() ? nullptr : found->second;
}

Asset parse_inside(Context& context, const SharedArchive& archive, const Source& file, std::string_view path) {
  const std::size_t slash = path.rfind('/');
  const Inside inside{archive, std::string(path.substr(0, slash == std::string_view::npos ? 0 : slash))};
  return with_game_files(context, file, inside, parser_for(path));
}

std::vector<Member> members_of(const SharedArchive& archive, const std::vector<NamedEntry>& entries,
                               const Context& context) {
  std::vector<Member> members;
  for (const NamedEntry& item : entries) {
    Member& member =
        members.emplace_back(Member{item.path, [archive, item] { return archive->open(*item.entry, item.path); }});
    if (parser_for(item.path) != nullptr) {
      member.parse = [archive, path = item.path](Context& own) { return parse_inside(own, archive, own.source, path); };
    }
  }
  if (const std::size_t unknown = std::ranges::count(entries, false, &NamedEntry::known); unknown > 0) {
    context.diagnostics.note(Code::default_used, fmt::format("no name is known for {} of {}; the hash stands in for it",
                                                             unknown, counted(entries.size(), "member")));
  }
  return members;
}

/// The archive's own name gives its car or track, with no need to look into any other entry.
std::optional<NamedEntry> subject_by_name(const Archive& archive) {
  const std::string stem = lower_case(file_stem(archive.source().name()));
  const std::string car = stem.ends_with("_ui") ? stem.substr(0, stem.size() - 3) : stem;
  for (const std::string& path : {"models/" + car + "_stock.boh", stem + ".tdf"}) {
    if (const Archive::Entry* entry = archive.find(path)) {
      return NamedEntry{entry, path, true};
    }
  }
  return std::nullopt;
}

/// For an archive that was renamed.
std::optional<NamedEntry> only_subject(std::vector<NamedEntry> entries) {
  std::erase_if(entries, [](const NamedEntry& item) {
    return !matches_wildcard("models/*_stock.boh", item.path) && file_extension(item.path) != ".tdf";
  });
  return entries.size() == 1 ? std::optional(entries.front()) : std::nullopt;
}

}  // namespace

std::vector<Member> list_archive(Context& context) {
  const auto archive = std::make_shared<const Archive>(context.source, context.outline);
  return members_of(archive, name_entries(*archive, context), context);
}

Asset parse_archive(Context& context) {
  if (!context.options.select.empty()) {
    return {.members = list_archive(context)};
  }
  const auto archive = std::make_shared<const Archive>(context.source, context.outline);
  std::optional<NamedEntry> subject = subject_by_name(*archive);
  const std::vector<NamedEntry> entries =
      !subject || context.outline ? name_entries(*archive, context) : std::vector<NamedEntry>{};
  if (!subject && !(subject = only_subject(entries))) {
    return {.members = members_of(archive, entries, context)};
  }
  const Outline listing = context.outline.child("members");
  for (const NamedEntry& item : entries) {
    listing.child(item.path).set("size", item.entry->size);
  }
  context.diagnostics.note(
      Code::left_out,
      fmt::format("left out: the members that {} does not use (--select takes any)", file_name(subject->path)));
  context.outline = context.outline.child(subject->path);
  return within(subject->path, [&] {
    return parse_inside(context, archive, archive->open(*subject->entry, subject->path), subject->path);
  });
}

}  // namespace ripkit::juiced
