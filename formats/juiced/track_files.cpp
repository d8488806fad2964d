#include "juiced/track_files.hpp"

#include <ranges>

#include "base/companion.hpp"
#include "base/content.hpp"
#include "base/text.hpp"
#include "juiced/fields.hpp"

namespace ripkit::juiced {
namespace {

const SearchPath beside_input{""};

std::vector<std::string> neighbours(const Context& context, std::string_view extension) {
  std::vector<std::string> names = context.companions.list("", "");
  std::erase_if(names, [&](const std::string& name) { return !equal_ignoring_case(file_extension(name), extension); });
  return names;
}

/// What a file of the whole track may be called, likeliest first, going by the name of one of the track's other files.
std::vector<std::string> track_wide_names(const Context& context, std::string_view other,
                                          const std::string& extension) {
  std::vector<std::string> names;
  for (std::string_view stem = other; stem.contains('_');) {
    stem = stem.substr(0, stem.rfind('_'));
    names.push_back(std::string(stem) + extension);
  }
  names.push_back(context.companions.folder_name("") + extension);
  names.append_range(std::views::as_rvalue(neighbours(context, extension)));
  return names;
}

std::optional<Source> find_first(const Context& context, std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (std::optional<Source> file = context.companions.find(name, beside_input)) {
      return file;
    }
  }
  return std::nullopt;
}

std::optional<Source> find_first_or_warn(const Context& context, std::span<const std::string> names) {
  const std::optional<Source> file = find_first(context, names);
  return file ? file : context.find_or_warn(names.front(), beside_input);
}

std::optional<RouteTable> table_in(const std::optional<Source>& file, Diagnostics& diagnostics) {
  return !file ? std::nullopt : read_companion(*file, diagnostics, [&](Diagnostics&) {
    const Blob bytes = file->read();
    Reader reader = reader_of(bytes);
    RouteTable table = read_route_table(reader);
    require_end(reader);
    return table;
  });
}

std::optional<TextureDirectory> directory_in(const std::optional<Source>& file, Diagnostics& diagnostics) {
  return !file ? std::nullopt
               : read_companion(*file, diagnostics, [&](Diagnostics&) { return read_d8w(file->read()); });
}

std::optional<RouteMaterials> materials_by_route(const Context& context) {
  const std::optional<Source> tdf = find_first(context, track_wide_names(context, context.source.name(), ".tdf"));
  if (!tdf) {
    return std::nullopt;
  }
  const Track track =
      read_companion(*tdf, context.diagnostics, [&](Diagnostics&) { return read_tdf(tdf->read()); }).value_or(Track{});
  const TrackFiles files(context, track, *tdf);
  const auto is_input = [&](const Route::Entry& entry) { return files.names(entry.file, context.source.name()); };
  const auto route = std::ranges::find_if(
      track.routes, [&](const Route& candidate) { return std::ranges::any_of(candidate.entries, is_input); });
  return route == track.routes.end() ? std::nullopt : std::optional(files.materials_of(*route));
}

std::optional<RouteMaterials> materials_by_ids(const Context& context, const std::set<std::uint32_t>& ids) {
  for (const std::string& name : neighbours(context, ".d8w")) {
    const std::string table_name = std::string(file_stem(name)) + ".d8m";
    Diagnostics of_other_routes;
    std::optional<RouteTable> table = table_in(context.companions.find(table_name, beside_input), of_other_routes);
    if (table && std::ranges::all_of(ids, [&](std::uint32_t id) { return table->resolve(id).has_value(); })) {
      context.diagnostics.note(Code::default_used,
                               fmt::format("no .tdf lists it, so the materials are those of {}", table_name));
      return RouteMaterials{std::move(table),
                            directory_in(context.companions.find(name, beside_input), context.diagnostics),
                            find_pixels(context, name)};
    }
  }
  return std::nullopt;
}

}  // namespace

TrackFiles::TrackFiles(const Context& context, const Track& track, const Source& tdf)
    : context_(context), track_names_{track.name, std::string(file_stem(tdf.name()))} {}

std::array<std::string, 3> TrackFiles::spellings(const std::string& name) const {
  return {track_names_[0] + "_" + name, track_names_[1] + "_" + name, name};
}

std::optional<Source> TrackFiles::find(const std::string& name) const { return find_first(context_, spellings(name)); }

std::optional<Source> TrackFiles::find_or_warn(const std::string& name) const {
  return find_first_or_warn(context_, spellings(name));
}

bool TrackFiles::names(const std::string& name, std::string_view file) const {
  return std::ranges::any_of(spellings(name), [&](const std::string& one) { return equal_ignoring_case(one, file); });
}

RouteMaterials TrackFiles::materials_of(const Route& route) const {
  return {table_in(find_or_warn(route.name + ".d8m"), context_.diagnostics),
          directory_in(find_or_warn(route.name + ".d8w"), context_.diagnostics),
          find_first_or_warn(context_, std::array{track_names_[0] + ".d8t", track_names_[1] + ".d8t"})};
}

RouteMaterials materials_for_input(const Context& context, const std::set<std::uint32_t>& ids) {
  std::optional<RouteMaterials> materials = ids.empty() ? RouteMaterials{} : materials_by_route(context);
  if (!materials && !(materials = materials_by_ids(context, ids))) {
    context.diagnostics.warn(
        Code::missing_companion,
        fmt::format("is untextured: found no .tdf that lists it, and no .d8m and .d8w pair with its "
                    "materials; looked in {}",
                    context.companions.describe(beside_input)));
  }
  return std::move(materials).value_or(RouteMaterials{});
}

std::optional<Source> find_pixels(const Context& context, std::string_view d8w_name) {
  return find_first_or_warn(context, track_wide_names(context, d8w_name, ".d8t"));
}

}  // namespace ripkit::juiced
