#include <array>

#include "dds/dds.hpp"
#include "ea/ea.hpp"
#include "juiced/juiced.hpp"
#include "ripkit/format.hpp"
#include "ubisoft/ubisoft.hpp"
#include "vdrift/vdrift.hpp"
#include "zelda/zelda.hpp"
#include "zip/zip.hpp"

namespace ripkit {

std::span<const Format* const> formats() {
  static const std::vector<const Format*> all = [] {
    std::vector<const Format*> list;
    // Strong signatures first.
    for (const std::span<const Format> family :
         std::array{dds::formats(), zip::formats(), ea::formats(), ea::nfs_formats(), zelda::formats(),
                    ubisoft::formats(), juiced::formats(), vdrift::formats(), zelda::object_formats()}) {
      for (const Format& format : family) {
        list.push_back(&format);
      }
    }
    return list;
  }();
  return all;
}

}  // namespace ripkit
