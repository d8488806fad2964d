#pragma once

#include "fuzz/case.hpp"
#include "ripkit/scene.hpp"

// These throw std::logic_error if ripkit does something wrong. Refusing an input is not wrong.
namespace ripkit::fuzz {

/// Does what `convert`, `dump`, `extract` and `preview` do, in memory, with the input read as `format`.
/// Gives the number of models and pictures that came out.
std::size_t exercise(const Case& content, std::string_view format);

/// Exports and renders a finished scene.
void exercise(const Scene& scene);

}  // namespace ripkit::fuzz
