#pragma once

#include "ripkit/source.hpp"

namespace ripkit {

/// Reads on demand, and holds no descriptor in between, so a scene may refer to any number of files.
Source file_source(const std::string& path, std::uint64_t size);

}  // namespace ripkit
