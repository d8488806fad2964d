#include "dds/dds.hpp"
#include "fsh/fsh.hpp"
#include "juiced/juiced.hpp"
#include "oot/oot.hpp"
#include "ripkit/format.hpp"
#include "vdrift/vdrift.hpp"
#include "xbg/xbg.hpp"

namespace ripkit {

std::span<const Format* const> formats() {
  // Strong signatures first.
  static const std::vector<const Format*> all{
      &dds::image_format(),

      // EA
      &fsh::shapes_format(),
      &fsh::font_format(),
      &fsh::big_format(),
      &fsh::wwww_format(),
      &fsh::crp_format(),
      &fsh::dbpf_format(),
      &fsh::compression_format(),

      // Ocarina of Time
      &oot::rom_format(),
      &oot::yaz0_format(),
      &oot::scene_format(),
      &oot::room_format(),

      // Ubisoft
      &xbg::material_format(),
      &xbg::model_format(),
      &xbg::texture_format(),

      // Juiced
      &juiced::track_format(),
      &juiced::layer_format(),
      &juiced::props_format(),
      &juiced::track_textures_format(),
      &juiced::tree_format(),
      &juiced::mesh_format(),
      &juiced::texture_format(),
      &juiced::archive_format(),
      &juiced::other_releases_format(),

      // VDrift
      &vdrift::pack_format(),
      &vdrift::joe_format(),
      &vdrift::car_format(),
      &vdrift::track_format(),
      &vdrift::roads_format(),
  };
  return all;
}

}  // namespace ripkit
