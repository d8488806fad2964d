#pragma once

#include "fuzz/case.hpp"
#include "ripkit/scene.hpp"

// These throw std::logic_error if ripkit does something wrong. Refusing an input is not wrong.
namespace ripkit::fuzz {

/// Does what `convert`, `dump`, `extract`, `preview` and `pack` do, in memory, with the input read as the format
/// `target`, or else what one of the targets in edits.hpp does. Gives the number of models and pictures that came out.
std::size_t exercise(const Case& content, std::string_view target);

/// Exports and renders a finished scene.
void exercise(const Scene& scene);

}  // namespace ripkit::fuzz
