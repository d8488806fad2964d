// Finding the files of a track, which all lie in one folder.
#pragma once

#include "juiced/d8w.hpp"
#include "juiced/route_table.hpp"
#include "juiced/tdf.hpp"
#include "ripkit/format.hpp"

namespace ripkit::juiced {

/// All that turns the material ids of one route into materials. Any of it may be missing.
struct RouteMaterials {
  std::optional<RouteTable> table;
  std::optional<TextureDirectory> textures;
  std::optional<Source> pixels;
};

class TrackFiles {
 public:
  TrackFiles(const Context& context, const Track& track, const Source& tdf);

  /// `name` is as the TDF has it, without the track's name in front.
  std::optional<Source> find(const std::string& name) const;
  std::optional<Source> find_or_warn(const std::string& name) const;
  /// Whether `name` stands for the file called `file`.
  bool names(const std::string& name, std::string_view file) const;
  RouteMaterials materials_of(const Route& route) const;

 private:
  std::array<std::string, 3> spellings(const std::string& name) const;

  const Context& context_;
  /// The track's name in the TDF, and that of the TDF itself.
  std::array<std::string, 2> track_names_;
};

/// For an input that is one layer or one set of props: those of the first route that lists it, or else of the first
/// route table that has all of `ids`.
RouteMaterials materials_for_input(const Context& context, const std::set<std::uint32_t>& ids);

/// The D8T that goes with a D8W of this name.
std::optional<Source> find_pixels(const Context& context, std::string_view d8w_name);

}  // namespace ripkit::juiced
