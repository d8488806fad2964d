#pragma once

#include "ripkit/value.hpp"

namespace ripkit {

/// How `dump` spells a value. Its name decides whether a number is hex: "offset", "vertex flags" and "name hash" are.
/// A list is cut to a count after `most_items`.
std::string spelled_value(std::string_view name, const Value& value, std::size_t most_items);

}  // namespace ripkit
