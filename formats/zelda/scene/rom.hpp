#pragma once

#include "ripkit/format.hpp"

namespace ripkit::zelda {

/// False for other Nintendo 64 games.
bool is_zelda_rom(const Probe& file);
/// A member for each scene.
Asset parse_rom(Context& context);
/// Every file, with scenes and rooms under names by which they find one another again.
std::vector<Member> list_rom(Context& context);

}  // namespace ripkit::zelda
