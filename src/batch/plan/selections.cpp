#include "batch/plan/selections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/names.hpp"
#include "base/text.hpp"

namespace ripkit {
namespace {

/// A position among the variants or the levels of detail; nothing for the default.
using Picks = std::vector<std::optional<std::size_t>>;

Picks all_of(std::size_t count) { return std::ranges::to<Picks>(std::views::iota(std::size_t{0}, count)); }

/// Twins get a number, so that each can be asked for.
std::vector<std::string> variants_of(const Document& document) {
  std::vector<std::string> names = document.variants();
  UniqueNames unique([](std::string_view name) { return std::string(name); });
  std::ranges::transform(names, names.begin(), [&](const std::string& name) { return unique.claim(name); });
  return names;
}

std::vector<std::string> suffixes_of(const std::vector<std::string>& variants) {
  UniqueNames unique;
  std::vector<std::string> suffixes;
  for (const std::string& name : variants) {
    std::string word = plain_word(name);
    if (matches_wildcard(".lod?*", file_extension(word))) {
      word[word.rfind('.')] = '_';
    }
    suffixes.push_back("." + unique.claim(word));
  }
  return suffixes;
}

Picks variants_asked(const std::vector<std::string>& offered, const std::string& asked) {
  if (asked == "all" && offered.size() > 1) {
    return all_of(offered.size());
  }
  auto found = std::ranges::find(offered, asked);
  if (found == offered.end()) {
    found = std::ranges::find_if(offered, [&](const std::string& name) { return equal_ignoring_case(name, asked); });
  }
  const bool is_named = !asked.empty() && asked != "all" && found != offered.end();
  return {is_named ? std::optional<std::size_t>(found - offered.begin()) : std::nullopt};
}

Picks lods_asked(std::size_t offered, const Options& options) {
  if (options.all_lods && offered > 0) {
    return all_of(offered);
  }
  return {options.lod && *options.lod < offered ? options.lod : std::nullopt};
}

}  // namespace

std::vector<NamedSelection> selections_of(const Document& document, const Options& options, Outline outline) {
  const std::vector<std::string> variants = variants_of(document);
  const std::vector<std::string> suffixes = suffixes_of(variants);
  if (!variants.empty()) {
    outline.set("variants", array_of(variants));
  }
  std::vector<NamedSelection> builds;
  for (const std::optional<std::size_t> variant : variants_asked(variants, options.variant)) {
    const std::size_t lod_count = document.lod_count(variant.value_or(0));
    if (builds.empty() && lod_count > 0) {
      outline.set("lods", lod_count);
    }
    for (const std::optional<std::size_t> lod : lods_asked(lod_count, options)) {
      builds.emplace_back(Selection{variant, lod},
                          (variant ? suffixes[*variant] : "") + (lod ? fmt::format(".lod{}", *lod) : ""));
    }
  }
  return builds;
}

void note_defaults(const Document& document, Selection built, const Options& options, Diagnostics& diagnostics) {
  if (!options.variant.empty() && options.variant != "all" && !built.variant) {
    const std::vector<std::string> offered = variants_of(document);
    diagnostics.note(Code::default_used, fmt::format("has no variant '{}', so its default is used{}", options.variant,
                                                     offered.empty() ? "" : "; it has " + join(offered)));
  }
  if (options.lod.value_or(0) > 0 && !built.lod) {
    diagnostics.note(Code::default_used, fmt::format("has no LOD {}, so its best is used", *options.lod));
  }
}

}  // namespace ripkit
