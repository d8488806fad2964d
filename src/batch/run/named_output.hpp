#pragma once

#include "batch/plan/plan.hpp"

// The rules for the files and folders that the user names with -o and --report.
namespace ripkit {

/// The kind of file that -o names, or nothing if it names a folder. Throws if it looks like a file of another kind
/// than those that the command `writes`.
std::optional<Target> kind_of_output(const Batch& batch, std::span<const Target> writes);

// These throw unless the path is free, or holds an empty file or one of the kind being written that the run does not
// read.

void require_replaceable_output(const std::string& path, Target kind, const Plan& plan);
void require_replaceable_report(const std::string& path, const Plan& plan);

}  // namespace ripkit
