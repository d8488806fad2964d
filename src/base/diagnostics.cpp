#include "ripkit/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/damage.hpp"

namespace ripkit {
namespace {

constexpr std::array<std::string_view, 21> codes{
    "truncated",     "malformed", "unsupported", "limit",     "missing-companion",
    "bad-companion", "repaired",  "unconfirmed", "empty",     "left-out",
    "default-used",  "foreign",   "io",          "clash",     "interrupted",
    "internal",      "usage",     "no-effect",   "unmatched", "unfit",
    "approximated"};
static_assert(codes.size() == std::to_underlying(Code::approximated) + 1);

constexpr std::size_t most_messages = 50'000;
constexpr const char* not_listed = " follow and are not listed";

/// Names from a file can make a message of any length, so there is room for fewer of the long ones.
bool has_room(const Diagnostics& diagnostics, const Message& message) {
  constexpr std::size_t long_text = 1024;
  constexpr std::size_t most_before_a_long_one = 1000;
  return diagnostics.messages().size() < (message.text.size() > long_text ? most_before_a_long_one : most_messages);
}

/// A flood is cut short, but each kind still shows, because the kinds decide the input's status.
Message summary_of(const Message& message) {
  const std::string kind = std::string(name_of(message.code)) + " " + std::string(name_of(message.level));
  return {message.level, message.code, "more " + kind + "s" + not_listed, "", message.count};
}

}  // namespace

std::string_view name_of(Code code) { return codes.at(std::to_underlying(code)); }

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names.at(std::to_underlying(level));
}

std::vector<std::string> code_names() { return {codes.begin(), codes.end()}; }

void Diagnostics::add(Message message) {
  // Errors with a subject are cut short only when they are merged, so that `--select` can choose among all of them.
  if (!has_room(*this, message) && (message.level != Level::error || message.subject.empty())) {
    message = summary_of(message);
  }
  if (!message.text.ends_with(not_listed)) {
    message.text = with_cause(message.code, std::move(message.text));
  }
  if (const auto known = positions_.find(message.text); known != positions_.end()) {
    messages_[known->second].count += message.count;
    return;
  }
  messages_.push_back(std::move(message));
  positions_.emplace(messages_.back().text, messages_.size() - 1);
}

void Diagnostics::keep_if(const std::function<bool(const Message&)>& keep) {
  positions_.clear();
  for (Message& message : std::exchange(messages_, {})) {
    if (keep(message)) {
      add(std::move(message));
    }
  }
}

void Diagnostics::merge(const Diagnostics& other, std::string_view origin) {
  applied_.insert_range(other.applied_);
  for (Message message : other.messages_) {
    if (!origin.empty()) {
      message.text = std::string(origin) + ": " + message.text;
      message.subject = std::string(origin) + (message.subject.empty() ? "" : "/") + message.subject;
    }
    add(has_room(*this, message) ? std::move(message) : summary_of(message));
  }
}

}  // namespace ripkit
