#pragma once

#include "codec/dds.hpp"
#include "ripkit/format.hpp"

namespace ripkit::xbg {

inline constexpr std::string_view xbt_magic{"TBX\0", 4};

/// A texture at the largest size that it and its companions hold. Only headers have been read.
struct Xbt {
  Source source;
  /// Gives the DDS file as it is if `dds` is not decodable.
  Image image;
  Dds dds;
  std::vector<Source> companions;
};

Xbt open_xbt(const Source& source, const Context& context, Outline outline = {});

}  // namespace ripkit::xbg
