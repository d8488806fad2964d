#pragma once

#include "ripkit/batch.hpp"

// The pieces that `dump --json` prints. The members of a container go between the two.
namespace ripkit {

std::string json_opening(const Section& section, bool is_input, bool is_first);
/// `result` is null for a member.
std::string json_closing(const Result* result);

}  // namespace ripkit
