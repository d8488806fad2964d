#pragma once

#include <string>

namespace ripkit::cli {

std::string formats_as_text();
std::string formats_as_json();

}  // namespace ripkit::cli
