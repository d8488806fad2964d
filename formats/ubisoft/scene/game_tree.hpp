#pragma once

#include "ripkit/source.hpp"

namespace ripkit::ubisoft {

/// Finds a file by a path that starts at the root of the unpacked game, which may be any folder above the input.
/// Mods are flat folders, so the bare name counts too.
std::optional<Source> find_in_tree(const Companions& companions, std::string_view path);

/// Where find_in_tree looks, for a message.
std::string describe_tree(const Companions& companions);

}  // namespace ripkit::ubisoft
