#include "base/damage.hpp"

#include <algorithm>

#include "base/attempt.hpp"

namespace ripkit {
namespace {

constexpr const char* file_is_empty = "the file is empty";

}  // namespace

std::string with_cause(Code code, std::string text) {
  if (code == Code::truncated && !text.contains("cut off") && !text.contains("is empty")) {
    text += "; the file is cut off or damaged";
  }
  return text;
}

std::string with_cause(const Error& error) { return with_cause(error.code(), error.what()); }

bool is_empty_file(const Source& file) {
  return file.size() == 0 && attempt([&] { return file.read(); }).has_value();
}

void blame_if_empty(const Source& file, const std::function<void()>& read) try { read(); } catch (const Error&) {
  if (is_empty_file(file)) {
    throw Error(Code::truncated, file_is_empty);
  }
  throw;
}

void blame_if_empty(const Source& file, Diagnostics& diagnostics) {
  if (diagnostics.messages().empty() || !is_empty_file(file)) {
    return;
  }
  const Level worst = std::ranges::max_element(diagnostics.messages(), {}, &Message::level)->level;
  diagnostics.keep_if([](const Message& /*message*/) { return false; });
  diagnostics.add({worst, worst == Level::error ? Code::truncated : Code::empty, file_is_empty});
}

}  // namespace ripkit
