#pragma once

#include "base/fail.hpp"
#include "fsh/pixel_types.hpp"
#include "fsh/record.hpp"

namespace ripkit::fsh {

/// For each layout that fsh.cpp lists as unconfirmed, and for no other.
inline void warn_unconfirmed(Diagnostics& diagnostics, std::string_view what) {
  diagnostics.warn(Code::unconfirmed, fmt::format("no real file has confirmed how ripkit reads {}", what));
}

/// For an image or a palette that is read as `type`.
inline void warn_if_unconfirmed(const Record& record, const PixelType& type, Diagnostics& diagnostics) {
  if (!is_confirmed_type(type.id)) {
    warn_unconfirmed(diagnostics, "type " + describe_type(type.id));
  }
  if (record.packed) {
    warn_unconfirmed(diagnostics, "packed records");
  }
}

}  // namespace ripkit::fsh
