#pragma once

#include "batch/run/run.hpp"

namespace ripkit {

/// What the merged model is called, and its file in a folder.
inline constexpr std::string_view merged_name = "merged";

using TakeAsset = std::function<void(Job&, BuiltAsset&)>;

/// Does all jobs of a run for `--merge`. If none fails, `take_model` gets their models as one, with the job of the
/// first input that has any, and is to write `output`. Pictures go to `take_pictures`, or are left out if that is
/// empty.
void merge_inputs(Run& run, const std::string& output, const TakeAsset& take_model, const TakeAsset& take_pictures);

}  // namespace ripkit
