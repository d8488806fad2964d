// Finding the files of a track, which all lie in one folder.
#pragma once

#include "base/companion.hpp"
#include "juiced/files/d8w.hpp"
#include "juiced/files/route_table.hpp"
#include "juiced/files/tdf.hpp"
#include "ripkit/document.hpp"

namespace ripkit::juiced {

/// The files that turn the material ids of one route into materials. Any of them may be missing.
struct RouteMaterials {
  Linked<RouteTable> table;
  Linked<TextureDirectory> textures;
  Link pixels;
};

class TrackFiles {
 public:
  TrackFiles(const Companions& companions, const Track& track, const Source& tdf);

  /// `name` is as the TDF has it, without the track's name in front.
  Link link(const std::string& name) const;
  /// Whether `name` stands for the file called `file`.
  bool stands_for(const std::string& name, std::string_view file) const;
  RouteMaterials materials_of(const Route& route) const;

 private:
  std::array<std::string, 3> spellings(const std::string& name) const;

  const Companions& companions_;
  /// The track's name in the TDF, and that of the TDF itself.
  std::array<std::string, 2> track_names_;
};

/// For an input that is one layer or one set of props: those of the first route that lists it, or else of the first
/// route table that has all of `ids`. Warns if there are none.
std::optional<RouteMaterials> materials_for_input(const LinkContext& context, std::string_view input,
                                                  const std::set<std::uint32_t>& ids);

/// The D8T that goes with a D8W of this name.
Link link_pixels(const Companions& companions, std::string_view d8w_name);

}  // namespace ripkit::juiced
