#include "vdrift/vdrift.hpp"

#include "vdrift/car.hpp"
#include "vdrift/joe.hpp"
#include "vdrift/pack.hpp"
#include "vdrift/roads.hpp"
#include "vdrift/track.hpp"

namespace ripkit::vdrift {

const Format& joe_format() {
  static const Format format{
      .name = "vdrift-joe",
      .description = "VDrift mesh",
      .versions = {{"3", true, ""}, {"3 with several frames", false, "the first is used"}},
      .own_names = {"*.joe"},
      .probe = probe_joe,
      .parse = parse_joe,
  };
  return format;
}

const Format& pack_format() {
  static const Format format{
      .name = "vdrift-pack",
      .description = "VDrift JoePack of track meshes",
      .versions = {{"JPK01.00", true, ""}},
      .own_names = {"*.jpk"},
      .probe = probe_pack,
      .parse = parse_pack,
      .list = list_pack,
  };
  return format;
}

const Format& car_format() {
  static const Format format{
      .name = "vdrift-car",
      .description = "VDrift car",
      .versions = {{"current", true, ""},
                   {"current with includes, DDS, genrim off, tire or brake meshes", false, ""},
                   {"old, 1 and 2", true, "with Stunt Rally's texture names"}},
      .own_names = {"*.car"},
      .is_text = true,
      .probe = probe_car,
      .parse = parse_car,
      .parts = parts_of_car,
  };
  return format;
}

const Format& track_format() {
  static const Format format{
      .name = "vdrift-track",
      .description = "VDrift track",
      .versions = {{"list.txt with 17 words an object", true, ""},
                   {"list.txt with 14 to 16, or more", false, ""},
                   {"objects.txt", true, "on one file"},
                   {"with includes or DDS", false, ""}},
      .shared_names = {"track.txt", "list.txt", "objects.txt"},
      .is_text = true,
      .probe = probe_track,
      .parse = parse_track,
      .parts = parts_of_track,
  };
  return format;
}

const Format& roads_format() {
  static const Format format{
      .name = "vdrift-roads",
      .description = "VDrift road surface",
      .versions = {{"roads.trk", true, ""}},
      .own_names = {"roads.trk"},
      .shared_names = {"*.trk"},
      .is_text = true,
      .probe = probe_roads,
      .parse = parse_roads,
  };
  return format;
}

}  // namespace ripkit::vdrift
