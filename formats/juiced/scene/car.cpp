#include "juiced/scene/car.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

struct Slot {
  std::string_view name;
  std::string mesh;
  Fit fit = Fit::plain;
};

std::array<Slot, 14> slots_for(const StockParts& parts) {
  return {{{"FBUMP", parts.front_bumper},
           {"RBUMP", parts.rear_bumper},
           {"BONNET", parts.bonnet},
           {"SPOILER", parts.spoiler},
           {"SSKIRT_L", parts.skirt.empty() ? "" : parts.skirt + "_L"},
           {"SSKIRT_R", parts.skirt.empty() ? "" : parts.skirt + "_R"},
           {"WHEEL_FL", parts.wheel, Fit::left_wheel},
           {"WHEEL_FR", parts.wheel, Fit::right_wheel},
           {"WHEEL_RL", parts.wheel, Fit::left_wheel},
           {"WHEEL_RR", parts.wheel, Fit::right_wheel},
           {"EXHAUST_C", parts.exhaust, Fit::shared},
           {"EXHAUST_S", parts.exhaust, Fit::shared},
           {"EXHAUST_O", parts.exhaust, Fit::shared},
           {"DRIVER", "driver", Fit::shared}}};
}

bool name_contains(const TreeNode& node, std::string_view part) { return node.name.contains(part); }

}  // namespace

std::string car_of(std::string_view boh_name) {
  constexpr std::string_view suffix = "_stock";
  const std::string stem = lower_case(file_stem(boh_name));
  return stem.ends_with(suffix) ? stem.substr(0, stem.size() - suffix.size()) : "";
}

StockParts retail_parts(const std::string& car) {
  return {car + "_fbump", car + "_rbump", car + "_bonnet", car + "_spoiler", car + "_sskirt", "wheel_" + car};
}

glm::mat4 Fitting::place(const glm::mat4& slot) const {
  if (fit != Fit::left_wheel && fit != Fit::right_wheel) {
    return slot;
  }
  // A wheel keeps only the slot's translation and diagonal. One mesh serves both sides, turned about Y for the right.
  const float side = fit == Fit::right_wheel ? -1 : 1;
  return {{side * slot[0].x, 0, 0, 0}, {0, slot[1].y, 0, 0}, {0, 0, side * slot[2].z, 0}, slot[3]};
}

std::vector<Fitting> fit_parts(const std::vector<TreeNode>& nodes, const StockParts& parts) {
  std::vector<Fitting> fittings;
  for (const Slot& slot : slots_for(parts)) {
    const auto node = std::ranges::find_if(
        nodes, [&](const TreeNode& candidate) { return candidate.parent && name_contains(candidate, slot.name); });
    if (node != nodes.end() && !slot.mesh.empty()) {
      fittings.push_back({static_cast<Index>(node - nodes.begin()), slot.mesh, slot.fit});
    }
  }
  return fittings;
}

bool is_lit_lamp(const TreeNode& node) {
  return name_contains(node, "_BRKLIGHT") || name_contains(node, "_REVLIGHT") || name_contains(node, "LIGHTSON");
}

bool is_sticker(const TreeNode& node) { return name_contains(node, "SPONS"); }

}  // namespace ripkit::juiced
