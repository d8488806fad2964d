#pragma once

#include "ripkit/format.hpp"
#include "zelda/files/rom_tables.hpp"

namespace ripkit::zelda {

/// An object has no header, so this reads all of a file that may be one.
Match probe_object(const Probe& file);
/// Each skeleton and each loose list is a member.
std::unique_ptr<Archive> read_object_archive(const ReadContext& context);

/// A member for each object of a ROM, which is converted only on request.
std::vector<Member> object_members(const std::shared_ptr<const Rom>& rom);

}  // namespace ripkit::zelda
