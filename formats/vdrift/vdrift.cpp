#include "vdrift/vdrift.hpp"

#include "vdrift/files/joe.hpp"
#include "vdrift/files/pack.hpp"
#include "vdrift/files/text_probes.hpp"
#include "vdrift/scene/documents.hpp"

namespace ripkit::vdrift {

std::span<const Format> formats() {
  static const std::array all{
      Format{
          .name = "vdrift-pack",
          .description = "VDrift JoePack of track meshes",
          .versions = {{"JPK01.00", true, ""}},
          .own_names = {"*.jpk"},
          .probe = probe_pack,
          .reader = ArchiveReader{.read = read_pack, .reads_whole = true},
      },
      Format{
          .name = "vdrift-joe",
          .description = "VDrift mesh",
          .versions = {{"3", true, ""}, {"3 with several frames", false, "the first is used"}},
          .own_names = {"*.joe"},
          .probe = probe_joe,
          .reader = DocumentReader{read_lone_mesh},
      },
      Format{
          .name = "vdrift-car",
          .description = "VDrift car",
          .versions = {{"current", true, ""},
                       {"current with includes, DDS, genrim off, tire or brake meshes", false, ""},
                       {"old, 1 and 2", true, "with Stunt Rally's texture names"}},
          .own_names = {"*.car"},
          .is_text = true,
          .probe = probe_car,
          .reader = DocumentReader{.read = read_car, .has_parts = true},
      },
      Format{
          .name = "vdrift-track",
          .description = "VDrift track",
          .versions = {{"list.txt with 17 words an object", true, ""},
                       {"list.txt with 14 to 16, or more", false, ""},
                       {"objects.txt", true, "on one file"},
                       {"with includes or DDS", false, ""}},
          .shared_names = {"track.txt", "list.txt", "objects.txt"},
          .is_text = true,
          .probe = probe_track,
          .reader = DocumentReader{.read = read_track, .has_parts = true},
      },
      Format{
          .name = "vdrift-roads",
          .description = "VDrift road surface",
          .versions = {{"roads.trk", true, ""}},
          .own_names = {"roads.trk"},
          .shared_names = {"*.trk"},
          .is_text = true,
          .probe = probe_roads,
          .reader = DocumentReader{read_lone_roads},
      },
  };
  return all;
}

}  // namespace ripkit::vdrift
