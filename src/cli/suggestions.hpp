#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ripkit::cli {

/// "; did you mean convert?", to follow a complaint about `typed`. Empty if none of the `words` is near enough.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& words);

}  // namespace ripkit::cli
