#pragma once

#include "io/read_set.hpp"
#include "ripkit/batch.hpp"

// The rules for the files and folders that the user names with -o, --report and --depfile.
namespace ripkit {

/// The kind of file that -o names, or nothing if it names a folder. For standard output it is that of `--to`, or else
/// the first that the command `writes`. Throws if it looks like a file of another kind than those.
std::optional<Target> kind_of_output(const Batch& batch, std::span<const Target> writes);

// These throw unless the path is free, or holds an empty file or one of the kind being written that is not among
// those `read`.

void require_replaceable_output(const std::string& path, Target kind, const ReadSet& read);
void require_replaceable_report(const std::string& path, const ReadSet& read);
void require_replaceable_depfile(const std::string& path, const ReadSet& read);

}  // namespace ripkit
