#pragma once

#include "codec/dds.hpp"
#include "ripkit/format.hpp"

namespace ripkit::xbg {

inline constexpr std::string_view xbt_magic{"TBX\0", 4};

/// A texture at the largest size that it and its companions hold. Only headers have been read.
struct Xbt {
  Source source;
  /// The first picture. Gives the DDS file as it is if `dds` is not decodable.
  Image image;
  Dds dds;
  std::vector<Source> companions;
};

/// For a model, which can use only one picture.
Xbt open_xbt(const Source& source, const Context& context);

/// For an XBT that is the input: all its pictures.
Asset parse_xbt(Context& context);

}  // namespace ripkit::xbg
