#include "juiced/files/layouts.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "base/attempt.hpp"
#include "base/content.hpp"
#include "base/text.hpp"
#include "juiced/files/scan.hpp"

namespace ripkit::juiced {

BestFit best_fit(const Reader& start, std::size_t count, const std::function<void(Reader&, std::size_t)>& read) {
  std::vector<Reader> tried;
  const auto fit = first_fit(std::views::iota(std::size_t{0}, count), [&](std::size_t i) {
    tried.emplace_back(start).describe_in({});
    read(tried.back(), i);
    return i;
  });
  if (fit) {
    return {*fit};
  }
  return {static_cast<std::size_t>(std::ranges::max_element(tried, {}, &Reader::position) - tried.begin()),
          fit.error()};
}

void read_first_fit(Bytes bytes, std::span<const Layout> layouts, Outline outline) {
  const auto [best, errors] = best_fit(Reader(bytes), layouts.size(), [&](Reader& file, std::size_t i) {
    layouts[i].read(file, {});
    require_end(file);
  });
  if (outline) {
    // A damaged file still shows as much as its best layout could read.
    outline.set(errors.empty() ? "layout" : "layout that read furthest", layouts[best].name);
    Reader file(bytes, std::endian::little, outline);
    std::ignore = attempt([&] { layouts[best].read(file, outline); });
  }
  if (errors.empty()) {
    return;
  }
  if (outline.verbose()) {
    scan_for_vertices(bytes, outline.child("scan (a search for vertex blocks, not a parse)"));
  }
  std::vector<std::string> reasons;
  for (const auto& [layout, error] : std::views::zip(layouts, errors)) {
    reasons.push_back(fmt::format("[{}] {}", layout.name, error.what()));
  }
  fail(errors[best].code(),
       "no layout fits: {}. If the game loads this file, please send us the output of `ripkit dump --verbose`",
       join(reasons, "; "));
}

}  // namespace ripkit::juiced
