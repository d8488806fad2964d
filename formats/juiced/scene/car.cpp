#include "juiced/scene/car.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

struct Slot {
  std::string_view name;
  /// A key of StockParts.
  std::string_view part;
  Fit fit = Fit::plain;
  std::string_view suffix;
};

constexpr std::array<Slot, 14> slots{{{"FBUMP", "fbump"},
                                      {"RBUMP", "rbump"},
                                      {"BONNET", "bonnet"},
                                      {"SPOILER", "spoiler"},
                                      {"SSKIRT_L", "skirt", Fit::plain, "_L"},
                                      {"SSKIRT_R", "skirt", Fit::plain, "_R"},
                                      {"WHEEL_FL", "standardwheels", Fit::left_wheel},
                                      {"WHEEL_FR", "standardwheels", Fit::right_wheel},
                                      {"WHEEL_RL", "standardwheels", Fit::left_wheel},
                                      {"WHEEL_RR", "standardwheels", Fit::right_wheel},
                                      {"EXHAUST_C", "standardexhaust", Fit::shared},
                                      {"EXHAUST_S", "standardexhaust", Fit::shared},
                                      {"EXHAUST_O", "standardexhaust", Fit::shared},
                                      {"DRIVER", "driver", Fit::shared}}};

bool name_contains(const TreeNode& node, std::string_view part) { return node.name.contains(part); }

}  // namespace

std::string car_of(std::string_view boh_name) {
  constexpr std::string_view suffix = "_stock";
  const std::string stem = lower_case(file_stem(boh_name));
  return stem.ends_with(suffix) ? stem.substr(0, stem.size() - suffix.size()) : "";
}

StockParts retail_parts(const std::string& car) {
  return {{"fbump", car + "_fbump"},     {"rbump", car + "_rbump"},  {"bonnet", car + "_bonnet"},
          {"spoiler", car + "_spoiler"}, {"skirt", car + "_sskirt"}, {"standardwheels", "wheel_" + car}};
}

glm::mat4 Fitting::place(const glm::mat4& slot) const {
  if (fit != Fit::left_wheel && fit != Fit::right_wheel) {
    return slot;
  }
  // A wheel keeps only the slot's translation and diagonal. One mesh serves both sides, turned about Y for the right.
  const float side = fit == Fit::right_wheel ? -1 : 1;
  return {{side * slot[0].x, 0, 0, 0}, {0, slot[1].y, 0, 0}, {0, 0, side * slot[2].z, 0}, slot[3]};
}

std::vector<Fitting> fit_parts(const std::vector<TreeNode>& nodes, StockParts parts) {
  parts["driver"] = "driver";
  std::vector<Fitting> fittings;
  for (const Slot& slot : slots) {
    const auto node = std::ranges::find_if(
        nodes, [&](const TreeNode& candidate) { return candidate.parent && name_contains(candidate, slot.name); });
    if (const std::string& mesh = parts[std::string(slot.part)]; node != nodes.end() && !mesh.empty()) {
      fittings.push_back({static_cast<Index>(node - nodes.begin()), mesh + std::string(slot.suffix), slot.fit});
    }
  }
  return fittings;
}

bool is_lit_lamp(const TreeNode& node) {
  return name_contains(node, "_BRKLIGHT") || name_contains(node, "_REVLIGHT") || name_contains(node, "LIGHTSON");
}

bool is_sticker(const TreeNode& node) { return name_contains(node, "SPONS"); }

}  // namespace ripkit::juiced
