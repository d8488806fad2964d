#pragma once

#include "ripkit/batch.hpp"

// The pieces that `dump` prints. The members of a container go between the two of each kind. `result` is null for a
// member.
namespace ripkit {

std::string text_of_section(const Section& section, std::size_t depth, bool has_members);
std::string text_of_messages(const Result* result);

std::string json_opening(const Section& section, bool is_input, bool is_first);
std::string json_closing(const Result* result);

}  // namespace ripkit
