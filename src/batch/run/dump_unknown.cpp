#include "batch/run/dump_unknown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/attempt.hpp"

namespace ripkit {

void describe_unknown(const Source& file, Outline outline) {
  constexpr std::size_t shown_bytes = 16;
  if (!outline) {
    return;
  }
  outline.set("format", "unknown");
  const auto head = attempt([&] { return file.head(shown_bytes); });
  if (!head || head->size() == 0) {
    return;
  }
  std::string text(chars_of(head->bytes()));
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '.');
  outline.set("first bytes", fmt::format("{:02x}", fmt::join(head->bytes(), " ")));
  outline.set("as text", std::move(text));
}

}  // namespace ripkit
