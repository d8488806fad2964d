#pragma once

#include "ripkit/batch.hpp"

namespace ripkit {

enum class OneFile { converted, preview };

/// For when OUT is a file or standard output: exports the one asset of the run's one input, or its merged model. That
/// is written only if the run succeeds, so that a build tool never takes a failure for done.
Summary write_one_file(const Batch& batch, Target kind, OneFile content);

}  // namespace ripkit
