#include "dds/dds.hpp"
#include "ripkit/format.hpp"

namespace ripkit {

std::span<const Format* const> formats() {
  // Strong signatures first.
  static const std::vector<const Format*> all{
      &dds::image_format(),

      // EA

      // Ocarina of Time

      // Ubisoft

      // Juiced

      // VDrift
  };
  return all;
}

}  // namespace ripkit
