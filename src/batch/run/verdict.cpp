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

std::vector<Message> faults_of(const Input& input) {
  if (input.fault) {
    return {Message{Level::error, input.fault->code(), input.fault->what()}};
  }
  if (!input.dangling) {
    return {};
  }
  // A link that leads nowhere is a loss only if it has the name of a game file.
  const bool is_ours =
      std::ranges::any_of(formats(), [&](const Format* format) { return has_name_of(*format, input.name); });
  return {Message{is_ours ? Level::warning : Level::note, Code::io, "is a link that leads nowhere"}};
}

bool has_failed(const BuiltAsset& built, const Batch& batch) {
  return status_from(built.diagnostics.messages(), batch) == Status::failed ||
         !std::ranges::all_of(built.outer_warnings, [&](Code code) { return is_tolerated(code, batch); });
}

}  // namespace ripkit
