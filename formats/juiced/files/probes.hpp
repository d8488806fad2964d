// Telling Juiced's files by their content. None has a magic number, and other unpackers guess at the extensions.
#pragma once

#include "ripkit/format.hpp"

namespace ripkit::juiced {

Match probe_boh(const Probe& file);
Match probe_d8g(const Probe& file);
Match probe_d8m(const Probe& file);
Match probe_dat(const Probe& file);
Match probe_ddt(const Probe& file);
Match probe_tdf(const Probe& file);

/// For an entry of an archive. With its dot; empty if the content does not tell.
std::string_view extension_by_content(const Source& source);

}  // namespace ripkit::juiced
