#include "vdrift/companions.hpp"

#include <unordered_set>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"

namespace ripkit::vdrift {

SearchPath search_path(const std::string& own, const std::string& home) {
  return {own, home + "../../carparts", home + "../../trackparts"};
}

std::vector<Source> find_all(const std::vector<std::string>& names, const Context& context, const SearchPath& folders) {
  std::unordered_set<std::string_view> seen;
  std::vector<Source> found;
  for (const std::string& name : names) {
    if (std::optional<Source> source =
            seen.insert(name).second ? context.companions.find(name, folders) : std::nullopt) {
      found.push_back(std::move(*source));
    }
  }
  return found;
}

void add_credits(const Context& context, const std::string& home, Object& extras) {
  const std::optional<Source> about = context.companions.find("about.txt", {home});
  if (!about) {
    return;
  }
  try_companion(about->name(), context.diagnostics, [&] {
    const Blob bytes = about->read();
    std::vector<std::string> lines;
    for (const std::string_view line : split_lines(text_of(bytes.bytes()))) {
      if (!trim(line).empty()) {
        lines.emplace_back(trim(line));
      }
    }
    if (!lines.empty()) {
      context.outline.set("title", lines.front());
      extras.emplace_back("title", lines.front());
      extras.emplace_back("about", join({lines.begin() + 1, lines.end()}, "\n"));
    }
  });
}

}  // namespace ripkit::vdrift
