#pragma once

#include "batch/pack/spool.hpp"
#include "batch/run/run.hpp"

namespace ripkit {

/// A warning for each of the `unmatched` files among the edits, with the nearest name that an input of `run` gives.
Diagnostics warnings_for_unmatched(const std::vector<std::string>& unmatched, Run& run, Spool& spool);

}  // namespace ripkit
