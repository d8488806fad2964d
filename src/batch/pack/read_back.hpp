#pragma once

#include "batch/pack/changes.hpp"
#include "batch/run/run.hpp"

namespace ripkit {

/// Whether a message of parsing stands in the way of `pack`. `convert` has told of the others, and a file can be
/// packed without its companions.
bool is_damage(const Message& message);

/// Parses the input of `job` again, from a `tree` that has the new files in the place of the old. Each asset that does
/// not hold what is `expected` is an error of the job. `edited_pictures` are those of all edits to these files.
void read_back(Job& job, const std::map<std::string, ExpectedAsset>& expected, std::span<const Extent> edited_pictures,
               FileTree& tree);

}  // namespace ripkit
