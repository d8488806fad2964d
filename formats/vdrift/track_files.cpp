// Telling a track's files, and finding the others from any one of them.
#include "vdrift/track_files.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/typed_text.hpp"
#include "vdrift/companions.hpp"
#include "vdrift/config.hpp"
#include "vdrift/track.hpp"

namespace ripkit::vdrift {
namespace {

using Entry = TrackFiles::Entry;

bool holds_settings(std::string_view text) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(std::array{"cull faces", "start position 0", "lap sequences"},
                             [&](std::string_view key) { return lower.contains(key); });
}

Entry entry_of(const Source& source) {
  const std::string text = typed_text_of(source.head(Probe::head_size).bytes());
  if (equal_ignoring_case(source.name(), "objects.txt") || opens_section(text, {"object"})) {
    return Entry::sections;
  }
  const bool is_settings =
      match_object_list(text) == Match::no && (equal_ignoring_case(source.name(), "track.txt") || holds_settings(text));
  return is_settings ? Entry::settings : Entry::list;
}

}  // namespace

TrackFiles::TrackFiles(const Context& context)
    : entry(entry_of(context.source)),
      home(entry == Entry::settings ? "" : "../"),
      folders(search_path(entry == Entry::settings ? "objects" : "", home)),
      settings(entry == Entry::settings ? context.source : context.companions.find("track.txt", {home})),
      list(entry == Entry::list ? context.source : context.companions.find("list.txt", {folders.front()})),
      sections(entry == Entry::sections ? context.source : context.companions.find("objects.txt", {folders.front()})),
      pack(context.companions.find("objects.jpk", {folders.front()})),
      roads(context.companions.find("roads.trk", {home})) {}

std::vector<TrackObject> read_objects(const TrackFiles& track, const Context& context) {
  // The game ignores objects.txt if there is a list.txt.
  const bool from_list = track.list && track.entry != Entry::sections;
  const std::optional<Source>& source = from_list ? track.list : track.sections;
  if (!source) {
    fail(Code::missing_companion, "neither list.txt nor objects.txt was found; looked in {}",
         context.companions.describe({track.folders.front()}));
  }
  context.outline.set("objects from", source->name());
  const auto read = [&] {
    return (from_list ? read_object_list : read_object_sections)(*source, context, track.folders);
  };
  return track.entry == Entry::settings ? within(source->name(), read) : read();
}

Match probe_track(const Probe& file) {
  const std::string& path = file.source.path();
  if (matches_wildcard("*/objects/list.txt", path) || matches_wildcard("*/objects/objects.txt", path)) {
    return Match::possible;
  }
  if (chars_of(file.head).contains('\0')) {
    // Windows saves text as UTF-16 too, which deserves its error.
    return chars_of(file.head).starts_with("\xFF\xFE") && matches_wildcard("*/tracks/*/track.txt", path)
               ? Match::possible
               : Match::no;
  }
  const std::string text = typed_text_of(file.head);
  if (const Match as_list = match_object_list(text); as_list != Match::no) {
    return as_list;
  }
  const bool fits_name =
      equal_ignoring_case(file.source.name(), "track.txt") ? holds_settings(text) : opens_section(text, {"object"});
  return fits_name ? Match::possible : Match::no;
}

/// track.txt stands for the whole track, and without one list.txt does.
std::vector<Source> parts_of_track(Context& context) {
  const TrackFiles track(context);
  std::vector<std::string> names;
  for (const TrackObject& object : read_objects(track, context)) {
    names.push_back(object.mesh);
    object.look.list_textures(names);
  }
  std::vector<Source> found = find_all(names, context, track.folders);
  const std::optional<Source> none;
  for (const std::optional<Source>& file :
       {track.entry == Entry::settings ? track.list : none, track.entry != Entry::sections ? track.sections : none,
        track.pack, track.roads}) {
    if (file) {
      found.push_back(*file);
    }
  }
  return found;
}

}  // namespace ripkit::vdrift
