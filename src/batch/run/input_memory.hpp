#pragma once

#include "base/parallel.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

/// For the files and members that are in memory at one time, in all runs of the process.
inline MemoryBudget& input_budget() {
  static MemoryBudget budget(limits::working_memory / 2);
  return budget;
}

}  // namespace ripkit
