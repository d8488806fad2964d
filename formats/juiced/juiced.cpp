#include "juiced/juiced.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"
#include "juiced/files/probes.hpp"
#include "juiced/scene/readers.hpp"
#include "juiced/scene/unconfirmed.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::string_view untried = "no retail file has confirmed this; if one fails, send us its `dump --verbose`";

template <ReadDocument Read>
std::unique_ptr<Document> with_warning(const ReadContext& context) {
  return std::make_unique<UnconfirmedDocument>(Read(context));
}

Match by_name_only(const Probe& /*file*/) { return Match::no; }

Match probe_other_release(const Probe& file) {
  // .ppm is also Netpbm's, whose files begin with P1 to P7, and Flipnote's.
  const std::string_view head = chars_of(file.head);
  const bool netpbm = head.size() > 2 && head[0] == 'P' && head[1] >= '1' && head[1] <= '7';
  return netpbm || head.starts_with("PARA") ? Match::namesake : Match::no;
}

std::unique_ptr<Document> refuse_other_release(const ReadContext& context) {
  const std::string extension = lower_case(file_extension(context.source.name()));
  const std::string_view release = extension == ".d9m"   ? "Juiced 2"
                                   : extension == ".ppm" ? "Juiced: Eliminator on the PSP"
                                                         : "Juiced on the PS2";
  fail(Code::unsupported, "{} files are from {}, and their layout is not known; ripkit reads Juiced on the PC",
       extension, release);
}

}  // namespace

std::span<const Format> formats() {
  static const std::array all{
      Format{.name = "juiced-tdf",
             .description = "Juiced track: one route with its layers, props and textures",
             .versions = {{"PC release", false, untried}},
             .own_names = {"*.tdf"},
             .probe = probe_tdf,
             .reader = DocumentReader{.read = with_warning<read_track_document>, .has_parts = true}},
      Format{.name = "juiced-d8g",
             .description = "Juiced track layer",
             .versions = {{"PC release", false, untried},
                          {"two range floats", false, "presumed to be of earlier builds"},
                          {"forum table", false, "ranges and declaration decided mesh by mesh"}},
             .own_names = {"*.d8g"},
             .probe = probe_d8g,
             .reader = DocumentReader{with_warning<read_layer_document>}},
      Format{.name = "juiced-dlh",
             .description = "Juiced track props",
             .versions = {{"PC release", false, untried}},
             .own_names = {"*.dlh"},
             .probe = by_name_only,
             .reader = DocumentReader{with_warning<read_props_document>}},
      Format{.name = "juiced-d8w",
             .description = "Juiced track textures, with their pixels in the track's .d8t",
             .versions = {{"PC release", false, untried}},
             .own_names = {"*.d8w"},
             .probe = by_name_only,
             .reader = DocumentReader{.read = with_warning<read_track_textures_document>, .kind = AssetKind::images}},
      Format{.name = "juiced-boh",
             .description = "Juiced car or other model: a tree of meshes",
             .versions = {{"PC release", false, untried}},
             .own_names = {"*.boh"},
             .probe = probe_boh,
             .reader = DocumentReader{.read = with_warning<read_tree_document>, .has_parts = true}},
      Format{.name = "juiced-d8m",
             .description = "Juiced mesh, or a route's material table",
             .versions = {{"PC release", false, untried},
                          {"early", false, "the 2004 builds"},
                          {"route table", false, "read for a track's materials"},
                          {"Xbox", false, "from a single description"}},
             .own_names = {"*.d8m"},
             .shared_names = {"*.xbm"},
             .probe = probe_d8m,
             .reader = DocumentReader{.read = with_warning<read_mesh_document>, .has_parts = true}},
      Format{.name = "juiced-ddt",
             .description = "Juiced texture",
             .versions = {{"DXT1 to DXT5, 32-bit", false, untried}, {"paletted", false, "from a single description"}},
             .own_names = {"*.ddt"},
             .probe = probe_ddt,
             .reader = DocumentReader{.read = with_warning<read_texture_document>, .kind = AssetKind::images}},
      Format{.name = "juiced-dat",
             .description = "Juiced archive: a car, a track or shared files",
             .versions = {{"PC release", false, untried}},
             .own_names = {"carmesh.dat", "carmodels.dat", "cartextures.dat"},
             .shared_names = {"*.dat"},
             .probe = probe_dat,
             .reader = ArchiveReader{read_dat_archive}},
      Format{.name = "juiced-other",
             .description = "Juiced on the PS2 and PSP, and Juiced 2: recognised by name, and refused",
             .versions = {{"PS2, PSP, Juiced 2", false, "no description of these meshes is known"}},
             .own_names = {"*.p2m", "*.p2g", "*.p2w", "*.p2t", "*.ppm", "*.d9m"},
             .probe = probe_other_release,
             .reader = DocumentReader{refuse_other_release}},
  };
  return all;
}

}  // namespace ripkit::juiced
