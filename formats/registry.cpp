#include "dds/dds.hpp"

// EA

#include "zelda/zelda.hpp"

// Ubisoft

// Juiced

// VDrift

#include "ripkit/format.hpp"
#include "zip/zip.hpp"

namespace ripkit {

std::span<const Format* const> formats() {
  static const std::vector<const Format*> all = [] {
    // Strong signatures first.
    const std::array families{
        dds::formats(),
        zip::formats(),

        // ea::formats(),

        zelda::formats(),

        // ubisoft::formats(),

        // juiced::formats(),

        // vdrift::formats(),
    };
    std::vector<const Format*> list;
    for (const std::span<const Format> family : families) {
      for (const Format& format : family) {
        list.push_back(&format);
      }
    }
    return list;
  }();
  return all;
}

}  // namespace ripkit
