#pragma once

#include "ripkit/batch.hpp"

namespace ripkit {

// For Diagnostics::mark_applied(), these stand for all the options that need a model, or a preview.
inline constexpr std::string_view model_options = "model";
inline constexpr std::string_view preview_options = "preview";
/// For having left something out.
inline constexpr std::string_view only_option = "--only";

/// The same for one pattern of `--node`.
inline std::string node_option(const std::string& pattern) { return "--node " + pattern; }

/// A sentence for each option that was given, and is not among those `applied` to some input.
std::vector<std::string> notes_on_idle_options(const Batch& batch, const std::set<std::string>& applied);

}  // namespace ripkit
