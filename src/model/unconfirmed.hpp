#pragma once

#include <fmt/core.h>

#include "ripkit/diagnostics.hpp"

namespace ripkit {

/// For a result that rests on a version which its Format does not mark as confirmed.
inline void warn_unconfirmed(Diagnostics& diagnostics, std::string_view version) {
  diagnostics.warn(Code::unconfirmed, fmt::format("no real file has confirmed {}; look at the result", version));
}

}  // namespace ripkit
