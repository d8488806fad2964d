#include "juiced/layouts.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/content.hpp"
#include "base/text.hpp"
#include "juiced/scan.hpp"

namespace ripkit::juiced {

Trials try_each(const Reader& start, std::size_t count, const std::function<void(Reader&, std::size_t)>& read) {
  Trials trials;
  std::size_t most_read = 0;
  for (std::size_t i = 0; i < count && !trials.fit; ++i) {
    Reader file = start;
    file.describe_in({});
    if (const auto outcome = attempt([&] { read(file, i); })) {
      trials.fit = i;
    } else {
      trials.errors.push_back(outcome.error());
      if (file.position() > most_read) {
        most_read = file.position();
        trials.furthest = i;
      }
    }
  }
  return trials;
}

void read_first_fit(Bytes bytes, std::span<const Layout> layouts, Outline outline) {
  const Trials trials = try_each(Reader(bytes), layouts.size(), [&](Reader& file, std::size_t i) {
    layouts[i].read(file, {});
    require_end(file);
  });
  if (outline) {
    // A damaged file still shows as much as its best layout could read.
    const Layout& best = layouts[trials.fit.value_or(trials.furthest)];
    outline.set(trials.fit ? "layout" : "layout that read furthest", best.name);
    try_each(Reader(bytes), 1, [&](Reader& file, std::size_t) {
      file.describe_in(outline);
      best.read(file, outline);
    });
  }
  if (trials.fit) {
    return;
  }
  if (outline.verbose()) {
    scan_for_vertices(bytes, outline.child("scan (a search for vertex blocks, not a parse)"));
  }
  std::vector<std::string> reasons;
  for (const auto& [layout, error] : std::views::zip(layouts, trials.errors)) {
    reasons.push_back(fmt::format("[{}] {}", layout.name, error.what()));
  }
  fail(trials.errors[trials.furthest].code(),
       "no layout fits: {}. If the game loads this file, please send us the output of `ripkit dump --verbose`",
       join(reasons, "; "));
}

}  // namespace ripkit::juiced
