#pragma once

#include "ripkit/format.hpp"

namespace ripkit::vdrift {

/// Where the game looks for a name: in `own`, then in the shared folders beside cars/ and tracks/.
/// `home` leads from the input to the folder of its car or track, and ends in a slash unless it is empty.
SearchPath search_path(const std::string& own, const std::string& home);

/// Those of `names` that exist, each once.
std::vector<Source> find_all(const std::vector<std::string>& names, const Context& context, const SearchPath& folders);

/// Adds the title and credits of about.txt, which often hold the licence too.
void add_credits(const Context& context, const std::string& home, Object& extras);

}  // namespace ripkit::vdrift
