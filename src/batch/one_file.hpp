#pragma once

#include "batch/run.hpp"

namespace ripkit {

/// Makes the files of an asset, with the main one last and called `name`.
using ExportAs = std::function<std::vector<Output>(Found&, const std::string& name, Run&, Task&, Delivery&)>;

/// For when OUT is a file and not a folder: exports the one asset of the run's one input, and writes it only if the
/// run succeeds, so that a build tool never takes a failure for done.
Summary write_one_file(const Batch& batch, Target kind, const ExportAs& export_as);

}  // namespace ripkit
