#pragma once

#include <optional>

#include "ripkit/export.hpp"

namespace ripkit::cli {

/// A program that is `ripkit convert` with `--to` preset.
struct FrontEnd {
  std::string_view name;
  Target target;
};

/// The whole program. Gives its exit code.
int run(int argc, char** argv, std::optional<FrontEnd> front_end = std::nullopt);

}  // namespace ripkit::cli
