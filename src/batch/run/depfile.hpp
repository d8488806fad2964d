#pragma once

#include "ripkit/batch.hpp"

// The rule that --depfile writes, in the part of Make's syntax that Ninja reads too.
namespace ripkit {

/// All outputs depend on all files read, and each of those has an empty rule, so that one that is deleted does not stop
/// Make. Empty if there is no output. Throws for a name that the syntax cannot hold.
std::string depfile_of(const std::vector<Result>& results);

/// Whether depfile_of() may have given this.
bool is_depfile(const Source& file);

}  // namespace ripkit
