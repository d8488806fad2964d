#pragma once

#include "ea/files/directory.hpp"

namespace ripkit::ea {

/// `archives` are in the order of the file. Throws if one changes its size where not every offset can be fixed.
Source rewrite_crp(const Source& crp, const std::vector<DirectoryEntry>& archives, const Replacements& replaced);

}  // namespace ripkit::ea
