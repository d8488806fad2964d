#include "vdrift/scene/named_draws.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace ripkit::vdrift {
namespace {

/// Blender adds ".001" to a name that is taken.
std::string_view without_number(std::string_view name) {
  const std::string_view suffix = file_extension(name);
  return suffix.size() == 4 && parse_integer(suffix.substr(1)) ? name.substr(0, name.size() - suffix.size()) : name;
}

/// Real members have numbers too, so the whole name is tried first.
std::optional<Index> position_of_name(std::string_view name, std::span<const std::string> names) {
  for (const std::string_view form : {name, without_number(name)}) {
    if (const auto found = std::ranges::lower_bound(names, form); found != names.end() && *found == form) {
      return static_cast<Index>(found - names.begin());
    }
  }
  return std::nullopt;
}

[[noreturn]] void refuse_unknown(const std::string& name, std::span<const std::string> names) {
  const std::optional<std::string_view> similar = nearest(name, names, 3);
  fail(Code::unfit, "the pack has no mesh called '{}', and none can be added; {}", name,
       similar ? fmt::format("the nearest name is '{}'", *similar) : "join it to one that is there");
}

}  // namespace

std::vector<NamedDraws> draws_by_name(const Scene& scene, std::span<const std::string> names) {
  std::vector<NamedDraws> named(names.size());
  std::vector<std::optional<Index>> owners;
  for (const Node& node : scene.nodes) {
    const std::optional<Index> inherited = node.parent ? owners[*node.parent] : std::nullopt;
    std::optional<Index> owner = position_of_name(node.name, names);
    if (!owner && node.mesh) {
      owner = position_of_name(scene.meshes[*node.mesh].name, names);
    }
    if (owner && owner != inherited) {
      named[*owner].objects.push_back(node.name);
    }
    owners.push_back(owner ? owner : inherited);
  }
  for (const Draw& draw : draws_of(scene)) {
    const std::optional<Index> owner = owners[static_cast<Index>(draw.node - scene.nodes.data())];
    if (!owner) {
      refuse_unknown(draw.node->name, names);
    }
    named[*owner].draws.push_back(draw);
  }
  return named;
}

}  // namespace ripkit::vdrift
