#include "juiced/car.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

enum class Mount { plain, shared, left_wheel, right_wheel };

struct Slot {
  std::string_view name;
  std::string mesh;
  Mount mount = Mount::plain;
};

std::array<Slot, 14> slots_for(const StockParts& parts) {
  return {{{"FBUMP", parts.front_bumper},
           {"RBUMP", parts.rear_bumper},
           {"BONNET", parts.bonnet},
           {"SPOILER", parts.spoiler},
           {"SSKIRT_L", parts.skirt.empty() ? "" : parts.skirt + "_L"},
           {"SSKIRT_R", parts.skirt.empty() ? "" : parts.skirt + "_R"},
           {"WHEEL_FL", parts.wheel, Mount::left_wheel},
           {"WHEEL_FR", parts.wheel, Mount::right_wheel},
           {"WHEEL_RL", parts.wheel, Mount::left_wheel},
           {"WHEEL_RR", parts.wheel, Mount::right_wheel},
           {"EXHAUST_C", parts.exhaust, Mount::shared},
           {"EXHAUST_S", parts.exhaust, Mount::shared},
           {"EXHAUST_O", parts.exhaust, Mount::shared},
           {"DRIVER", "driver", Mount::shared}}};
}

bool name_contains(const TreeNode& node, std::string_view part) { return node.name.contains(part); }

/// Only the slot's translation and diagonal count. One mesh serves both sides, turned about Y for the right.
glm::mat4 wheel_matrix(const glm::mat4& slot, bool turned) {
  const float side = turned ? -1 : 1;
  return {{side * slot[0].x, 0, 0, 0}, {0, slot[1].y, 0, 0}, {0, 0, side * slot[2].z, 0}, slot[3]};
}

}  // namespace

std::string car_of(std::string_view boh_name) {
  constexpr std::string_view suffix = "_stock";
  const std::string stem = lower_case(file_stem(boh_name));
  return stem.ends_with(suffix) ? stem.substr(0, stem.size() - suffix.size()) : "";
}

std::vector<Fitting> fit_parts(std::vector<TreeNode>& nodes, const StockParts& parts) {
  std::vector<Fitting> fittings;
  for (const Slot& slot : slots_for(parts)) {
    const auto node = std::ranges::find_if(
        nodes, [&](const TreeNode& candidate) { return candidate.parent && name_contains(candidate, slot.name); });
    if (node == nodes.end() || slot.mesh.empty()) {
      continue;
    }
    if (slot.mount == Mount::left_wheel || slot.mount == Mount::right_wheel) {
      node->matrix = wheel_matrix(node->matrix, slot.mount == Mount::right_wheel);
    }
    fittings.push_back({static_cast<Index>(node - nodes.begin()), slot.mesh, slot.mount == Mount::shared});
  }
  return fittings;
}

bool is_lit_lamp(const TreeNode& node) {
  return name_contains(node, "_BRKLIGHT") || name_contains(node, "_REVLIGHT") || name_contains(node, "LIGHTSON");
}

bool is_sticker(const TreeNode& node) { return name_contains(node, "SPONS"); }

}  // namespace ripkit::juiced
