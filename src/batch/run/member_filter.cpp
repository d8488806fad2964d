#include "batch/run/member_filter.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ripkit {

MemberFilter::MemberFilter(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {
  for (std::string& pattern : patterns_) {
    std::ranges::replace(pattern, '\\', '/');
  }
}

bool MemberFilter::takes(std::string_view path) {
  if (takes_all()) {
    return true;
  }
  std::string whole(path);
  std::ranges::replace(whole, '\\', '/');
  const std::string_view name = file_name(whole);
  const std::size_t digits = name.find_first_not_of("0123456789");
  const std::string_view unnumbered =
      digits > 0 && digits < name.size() && name[digits] == '_' ? name.substr(digits + 1) : name;
  const std::array<std::string_view, 5> spellings{whole, name, unnumbered, file_stem(name), file_stem(unnumbered)};
  const bool taken = std::ranges::any_of(patterns_, [&](const std::string& pattern) {
    return std::ranges::any_of(spellings, [&](std::string_view text) { return matches_wildcard(pattern, text); });
  });
  if (taken) {
    matched_ = true;
  }
  return taken;
}

}  // namespace ripkit
