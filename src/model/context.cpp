#include <algorithm>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/format.hpp"

namespace ripkit {

bool Context::wants(Layer layer, std::string_view what) const {
  const std::string option = fmt::format("--with {}", layer_names.at(std::to_underlying(layer)));
  if (options.layers.contains(layer)) {
    diagnostics.mark_applied(option);
    return true;
  }
  diagnostics.note(Code::left_out, fmt::format("left out: {} (add {})", what, option));
  return false;
}

std::size_t Context::choose_variant(std::vector<std::string> names) {
  std::map<std::string, unsigned> uses;
  for (std::string& name : names) {
    if (const unsigned count = ++uses[name]; count > 1) {
      name += fmt::format("~{}", count);
    }
  }
  outline.set("variants", array_of(names));
  choices.variants_offered = std::move(names);
  const std::vector<std::string>& offered = choices.variants_offered;
  auto found = std::ranges::find(offered, choices.variant);
  if (found == offered.end()) {
    found = std::ranges::find_if(offered,
                                 [&](const std::string& name) { return equal_ignoring_case(name, choices.variant); });
  }
  choices.variant_taken = !choices.variant.empty() && found != offered.end();
  if (!choices.variant_taken) {
    return 0;
  }
  choices.variant = *found;
  return found - offered.begin();
}

std::size_t Context::choose_lod(std::size_t count) {
  outline.set("lods", count);
  choices.lods_offered = count;
  choices.lod_taken = choices.lod && *choices.lod < count;
  return choices.lod_taken ? *choices.lod : 0;
}

std::optional<Source> Context::find_or_warn(std::string_view name, const SearchPath& folders) const {
  std::optional<Source> found = companions.find(name, folders);
  if (!found) {
    diagnostics.warn(Code::missing_companion, fmt::format("{} not found; looked in {} (--search DIR adds a folder)",
                                                          name, companions.describe(folders)));
  }
  return found;
}

}  // namespace ripkit
