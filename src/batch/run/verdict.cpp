#include "batch/run/verdict.hpp"

#include <algorithm>

namespace ripkit {
namespace {

bool is_tolerated(Code warning, const Batch& batch) {
  return !batch.strict || std::ranges::contains(batch.allowed, name_of(warning));
}

}  // namespace

Status status_from(const std::vector<Message>& messages, const Batch& batch, bool kept) {
  const auto fails = [&](const Message& message) {
    return message.level == Level::error || (message.level == Level::warning && !is_tolerated(message.code, batch));
  };
  if (std::ranges::any_of(messages, fails)) {
    return Status::failed;
  }
  if (kept) {
    return Status::kept;
  }
  return std::ranges::contains(messages, Level::warning, &Message::level) ? Status::warning : Status::ok;
}

bool has_failed(const BuiltAsset& built, const Batch& batch) {
  return status_from(built.diagnostics.messages(), batch) == Status::failed ||
         !std::ranges::all_of(built.outer_warnings, [&](Code code) { return is_tolerated(code, batch); });
}

}  // namespace ripkit
