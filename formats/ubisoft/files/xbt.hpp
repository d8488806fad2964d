#pragma once

#include "codec/dds.hpp"
#include "ripkit/format.hpp"

// XBT: a short header in front of a DDS file. The top mip levels are often split off into companions that it names.
namespace ripkit::ubisoft {

/// The headers of one file. Its pixels are not read.
struct XbtFile {
  Source source;
  std::uint32_t version = 0;
  std::uint32_t dds_offset = 0;
  Dds dds;
  std::vector<std::string> companion_paths;

  std::uint64_t area() const { return std::uint64_t{dds.width} * dds.height; }
};

Match probe_xbt(const Probe& file);
XbtFile read_xbt(const Source& source, Outline outline = {});

}  // namespace ripkit::ubisoft
