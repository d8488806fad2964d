#include "juiced/juiced.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "juiced/dat_input.hpp"
#include "juiced/ddt.hpp"
#include "juiced/game_files.hpp"
#include "juiced/model_scene.hpp"
#include "juiced/probes.hpp"
#include "juiced/track_scene.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::string_view untried = "no retail file has confirmed this; if one fails, send us its `dump --verbose`";

template <auto Work>
auto among_game_files(Context& context) {
  return with_game_files(context, context.source, {}, Work);
}

/// A warning about one of the input's layouts says as much already.
void warn_once(Diagnostics& diagnostics) {
  if (!std::ranges::contains(diagnostics.messages(), Code::unconfirmed, &Message::code)) {
    warn_unconfirmed(diagnostics, "the layouts of Juiced");
  }
}

template <auto Parse>
Asset with_warning(Context& context) {
  Asset asset = Parse(context);
  if (asset.scene || asset.image || !asset.images.empty() || !asset.members.empty()) {
    warn_once(context.diagnostics);
  }
  return asset;
}

std::vector<Member> list_with_warning(Context& context) {
  std::vector<Member> members = list_archive(context);
  warn_once(context.diagnostics);
  return members;
}

Match by_name_only(const Probe& /*file*/) { return Match::no; }

Match probe_other_release(const Probe& file) {
  // .ppm is also Netpbm's, whose files begin with P1 to P7, and Flipnote's.
  const std::string_view head = chars_of(file.head);
  const bool netpbm = head.size() > 2 && head[0] == 'P' && head[1] >= '1' && head[1] <= '7';
  return netpbm || head.starts_with("PARA") ? Match::namesake : Match::no;
}

Asset refuse_other_release(Context& context) {
  const std::string extension = lower_case(file_extension(context.source.name()));
  const std::string_view release = extension == ".d9m"   ? "Juiced 2"
                                   : extension == ".ppm" ? "Juiced: Eliminator on the PSP"
                                                         : "Juiced on the PS2";
  fail(Code::unsupported, "{} files are from {}, and their layout is not known; ripkit reads Juiced on the PC",
       extension, release);
}

}  // namespace

const Format& track_format() {
  static const Format format{
      .name = "juiced-tdf",
      .description = "Juiced track: one route with its layers, props and textures",
      .versions = {{"PC release", false, untried}},
      .own_names = {"*.tdf"},
      .probe = probe_tdf,
      .parse = with_warning<among_game_files<parse_track>>,
      .parts = among_game_files<parts_of_track>,
  };
  return format;
}

const Format& layer_format() {
  static const Format format{
      .name = "juiced-d8g",
      .description = "Juiced track layer",
      .versions = {{"PC release", false, untried},
                   {"two range floats", false, "presumed to be of earlier builds"},
                   {"forum table", false, "ranges and declaration decided mesh by mesh"}},
      .own_names = {"*.d8g"},
      .probe = probe_d8g,
      .parse = with_warning<among_game_files<parse_layer>>,
  };
  return format;
}

const Format& props_format() {
  static const Format format{
      .name = "juiced-dlh",
      .description = "Juiced track props",
      .versions = {{"PC release", false, untried}},
      .own_names = {"*.dlh"},
      .probe = by_name_only,
      .parse = with_warning<among_game_files<parse_props>>,
  };
  return format;
}

const Format& track_textures_format() {
  static const Format format{
      .name = "juiced-d8w",
      .description = "Juiced track textures, with their pixels in the track's .d8t",
      .versions = {{"PC release", false, untried}},
      .own_names = {"*.d8w"},
      .probe = by_name_only,
      .parse = with_warning<among_game_files<parse_track_textures>>,
  };
  return format;
}

const Format& tree_format() {
  static const Format format{
      .name = "juiced-boh",
      .description = "Juiced car or other model: a tree of meshes",
      .versions = {{"PC release", false, untried}},
      .own_names = {"*.boh"},
      .probe = probe_boh,
      .parse = with_warning<among_game_files<parse_tree>>,
      .parts = among_game_files<parts_of_tree>,
  };
  return format;
}

const Format& mesh_format() {
  static const Format format{
      .name = "juiced-d8m",
      .description = "Juiced mesh, or a route's material table",
      .versions = {{"PC release", false, untried},
                   {"early", false, "the 2004 builds"},
                   {"route table", false, "read for a track's materials"},
                   {"Xbox", false, "from a single description"}},
      .own_names = {"*.d8m"},
      .shared_names = {"*.xbm"},
      .probe = probe_d8m,
      .parse = with_warning<among_game_files<parse_mesh>>,
      .parts = among_game_files<parts_of_mesh>,
  };
  return format;
}

const Format& texture_format() {
  static const Format format{
      .name = "juiced-ddt",
      .description = "Juiced texture",
      .versions = {{"DXT1 to DXT5, 32-bit", false, untried}, {"paletted", false, "from a single description"}},
      .own_names = {"*.ddt"},
      .probe = probe_ddt,
      .parse = with_warning<parse_texture>,
  };
  return format;
}

const Format& archive_format() {
  static const Format format{
      .name = "juiced-dat",
      .description = "Juiced archive: a car, a track or shared files",
      .versions = {{"PC release", false, untried}},
      .own_names = {"carmesh.dat", "carmodels.dat", "cartextures.dat"},
      .shared_names = {"*.dat"},
      .probe = probe_dat,
      .parse = with_warning<parse_archive>,
      .list = list_with_warning,
  };
  return format;
}

const Format& other_releases_format() {
  static const Format format{
      .name = "juiced-other",
      .description = "Juiced on the PS2 and PSP, and Juiced 2: recognised by name, and refused",
      .versions = {{"PS2, PSP, Juiced 2", false, "no description of these meshes is known"}},
      .own_names = {"*.p2m", "*.p2g", "*.p2w", "*.p2t", "*.ppm", "*.d9m"},
      .probe = probe_other_release,
      .parse = refuse_other_release,
  };
  return format;
}

}  // namespace ripkit::juiced
