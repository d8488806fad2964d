#pragma once

#include "ripkit/batch.hpp"

namespace ripkit {

/// The fields that a report and `dump --json` both give for an input.
Object fields_of(const Result& result);

}  // namespace ripkit
