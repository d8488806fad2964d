#pragma once

#include <optional>

#include "cli/request.hpp"

// Files dropped on the program in Explorer, or opened with it, arrive as absolute paths and nothing else.
namespace ripkit::cli {

/// Also true of no arguments, which is a double click.
bool looks_dropped(const std::vector<std::string>& arguments);

/// Converts files to outputs beside them. If there is a folder among them, all goes to an `out` beside it.
Request request_for_drop(const std::vector<std::string>& paths, std::optional<FrontEnd> front_end);

}  // namespace ripkit::cli
