#include "ea/scene/fce_parts.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <ranges>
#include <set>

#include "base/text.hpp"

namespace ripkit::ea {
namespace {

/// FCE3 parts go by their number, and their names mislead.
FcePartRole fce3_role(const std::vector<FcePart>& parts, std::size_t number) {
  static constexpr std::array<std::size_t, 12> lods{0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 3};
  static constexpr std::array wheels{"wheel.fl", "wheel.fr", "wheel.rl", "wheel.rr"};
  if (number >= lods.size()) {
    return {.is_hidden = true};
  }
  FcePartRole role{.lod = lods[number]};
  if (number >= 1 && number <= 4 && parts.size() > 4) {
    role.wheel = wheels[number - 1];
  } else if (number >= 6 && number <= 9 && parts.size() > 9) {
    // The coarser wheels come in any order, so each is named after the nearest of the fine ones.
    const std::span fine = std::span(parts).subspan(1, wheels.size());
    const auto distance = [&](const FcePart& part) { return glm::distance(part.pivot, parts[number].pivot); };
    role.wheel = wheels[std::ranges::min_element(fine, {}, distance) - fine.begin()];
  }
  return role;
}

FcePartRole fce4_role(const FcePart& part) {
  static constexpr std::array<std::string_view, 4> bodies{":hb", ":mb", ":lb", ":tb"};
  static constexpr std::array<std::string_view, 9> fittings{":ot",  ":os", ":olb", ":orb", ":olm",
                                                            ":orm", ":oc", ":od",  ":oh"};
  const std::string name = lower_case(trim(part.name));
  if (const auto body = std::ranges::find(bodies, name); body != bodies.end()) {
    return {.lod = static_cast<std::size_t>(body - bodies.begin())};
  }
  // High or medium detail; left or right; front, middle or rear.
  if (matches_wildcard(":???w", name) && std::string_view("hm").contains(name[1]) &&
      std::string_view("lr").contains(name[2]) && std::string_view("fmr").contains(name[3])) {
    return {.lod = name[1] == 'h' ? 0U : 1U, .wheel = std::string("wheel.") + name[3] + name[2]};
  }
  return {.is_hidden = !std::ranges::contains(fittings, name)};
}

}  // namespace

std::vector<FcePartRole> roles_of_parts(const FceFile& model) {
  const bool is_fce3 = model.version == FceVersion::fce3;
  const auto is_body = [](const FcePart& part) { return equal_ignoring_case(trim(part.name), ":HB"); };
  std::vector<FcePartRole> roles(model.parts.size());
  if (!is_fce3 && std::ranges::none_of(model.parts, is_body)) {
    return roles;  // not a car, but a dashboard or a road object
  }
  std::set<std::size_t> lods;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    roles[i] = is_fce3 ? fce3_role(model.parts, i) : fce4_role(model.parts[i]);
    lods.insert(roles[i].lod);
  }
  for (FcePartRole& role : roles) {
    role.lod = std::distance(lods.begin(), lods.find(role.lod));
  }
  return roles;
}

}  // namespace ripkit::ea
