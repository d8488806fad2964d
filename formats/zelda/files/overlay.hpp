#pragma once

#include "zelda/files/file.hpp"

namespace ripkit::zelda {

/// Whether an actor's code has `address` as a word of data, or as the halves that two instructions put together.
bool mentions_address(Bytes overlay, Address address);

}  // namespace ripkit::zelda
