#pragma once

#include "batch/plan/input.hpp"
#include "batch/run/asset_sink.hpp"
#include "ripkit/batch.hpp"

// From messages to a status, heeding --strict and --allow.
namespace ripkit {

/// `kept` says that outputs of an earlier run were kept, which only a failure outranks.
Status status_from(const std::vector<Message>& messages, const Batch& batch, bool kept = false);
/// By its own messages, or by the warnings of the archives around it.
bool has_failed(const BuiltAsset& built, const Batch& batch);

/// What is wrong with an input before it is opened.
std::vector<Message> faults_of(const Input& input);

}  // namespace ripkit
