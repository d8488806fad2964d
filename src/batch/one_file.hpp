#pragma once

#include "batch/run.hpp"
#include "batch/walk.hpp"

// For when OUT is a file and not a folder.
namespace ripkit {

bool output_is_file_of(Target target, const Batch& batch);

/// Runs `write` on the one asset of the run's one input, once it is sure that there are no others.
/// `write` gets the file's name in the delivery.
Summary write_one_file(const Batch& batch,
                       const std::function<void(Found&, const std::string&, Shared&, Delivery&)>& write);

}  // namespace ripkit
