#include "juiced/scene/track_files.hpp"

#include <ranges>

#include "base/content.hpp"
#include "base/text.hpp"
#include "juiced/files/fields.hpp"
#include "juiced/scene/game_folders.hpp"

namespace ripkit::juiced {
namespace {

/// The files beside the input. An archive cannot be listed, so the folder of its name is listed in its place.
std::vector<std::string> neighbours(const Companions& companions, std::string_view extension) {
  std::vector<std::string> names;
  for (const std::string& folder : game_search_path(companions, {""})) {
    if (names.empty()) {
      names = companions.list(folder);
    }
  }
  std::erase_if(names, [&](const std::string& name) { return !equal_ignoring_case(file_extension(name), extension); });
  return names;
}

/// The first of `names` that lies beside the input. If none does, the first is reported as missing.
Link link_first(const Companions& companions, std::span<const std::string> names) {
  const SearchPath path = game_search_path(companions, {""});
  for (const std::string& name : names) {
    if (std::optional<Source> file = companions.find(name, path)) {
      return {name, std::move(file), ""};
    }
  }
  return link_game_file(companions, names.front(), {""});
}

/// A file of the whole track, whose name is guessed from that of one of the track's other files.
Link link_track_wide(const Companions& companions, std::string_view other, const std::string& extension) {
  std::vector<std::string> names;
  for (std::string_view stem = other; stem.contains('_');) {
    stem = stem.substr(0, stem.rfind('_'));
    names.push_back(std::string(stem) + extension);
  }
  names.push_back(game_folder_name(companions, "") + extension);
  names.append_range(neighbours(companions, extension));
  return link_first(companions, names);
}

RouteTable load_table(const Source& file, Diagnostics& /*diagnostics*/) {
  const Blob bytes = file.read();
  Reader reader = reader_of(bytes);
  RouteTable table = read_route_table(reader);
  require_end(reader);
  return table;
}

TextureDirectory load_directory(const Source& file, Diagnostics& /*diagnostics*/) { return read_d8w(file.read()); }

std::optional<RouteMaterials> materials_by_route(const LinkContext& context, std::string_view input) {
  const std::optional<Source> tdf = link_track_wide(context.companions, input, ".tdf").file();
  if (!tdf) {
    return std::nullopt;
  }
  const Track track =
      read_companion(*tdf, context.diagnostics, [&](Diagnostics&) { return read_tdf(tdf->read()); }).value_or(Track{});
  const TrackFiles files(context.companions, track, *tdf);
  const auto is_input = [&](const Route::Entry& entry) { return files.stands_for(entry.file, input); };
  const auto route = std::ranges::find_if(
      track.routes, [&](const Route& candidate) { return std::ranges::any_of(candidate.entries, is_input); });
  return route == track.routes.end() ? std::nullopt : std::optional(files.materials_of(*route));
}

std::optional<RouteMaterials> materials_by_ids(const LinkContext& context, const std::set<std::uint32_t>& ids) {
  for (const std::string& name : neighbours(context.companions, ".d8w")) {
    const std::string table_name = std::string(file_stem(name)) + ".d8m";
    const Linked<RouteTable> linked(link_game_file(context.companions, table_name, {""}), load_table);
    const RouteTable* table = linked.peek();
    if (table != nullptr &&
        std::ranges::all_of(ids, [&](std::uint32_t id) { return table->resolve(id).has_value(); })) {
      context.diagnostics.note(Code::default_used,
                               fmt::format("no .tdf lists it, so the materials are those of {}", table_name));
      return RouteMaterials{linked,
                            Linked<TextureDirectory>(link_game_file(context.companions, name, {""}), load_directory),
                            link_pixels(context.companions, name)};
    }
  }
  return std::nullopt;
}

}  // namespace

TrackFiles::TrackFiles(const Companions& companions, const Track& track, const Source& tdf)
    : companions_(companions), track_names_{track.name, std::string(file_stem(tdf.name()))} {}

std::array<std::string, 3> TrackFiles::spellings(const std::string& name) const {
  return {track_names_[0] + "_" + name, track_names_[1] + "_" + name, name};
}

Link TrackFiles::link(const std::string& name) const { return link_first(companions_, spellings(name)); }

bool TrackFiles::stands_for(const std::string& name, std::string_view file) const {
  return std::ranges::any_of(spellings(name), [&](const std::string& one) { return equal_ignoring_case(one, file); });
}

RouteMaterials TrackFiles::materials_of(const Route& route) const {
  return {Linked<RouteTable>(link(route.name + ".d8m"), load_table),
          Linked<TextureDirectory>(link(route.name + ".d8w"), load_directory),
          link_first(companions_, std::array{track_names_[0] + ".d8t", track_names_[1] + ".d8t"})};
}

std::optional<RouteMaterials> materials_for_input(const LinkContext& context, std::string_view input,
                                                  const std::set<std::uint32_t>& ids) {
  if (ids.empty()) {
    return std::nullopt;
  }
  auto materials = materials_by_route(context, input).or_else([&] { return materials_by_ids(context, ids); });
  if (!materials) {
    context.diagnostics.warn(
        Code::missing_companion,
        fmt::format("is untextured: found no .tdf that lists it, and no .d8m and .d8w pair with its "
                    "materials; looked in {} and their .dat archives",
                    context.companions.describe({""})));
  }
  return materials;
}

Link link_pixels(const Companions& companions, std::string_view d8w_name) {
  return link_track_wide(companions, d8w_name, ".d8t");
}

}  // namespace ripkit::juiced
