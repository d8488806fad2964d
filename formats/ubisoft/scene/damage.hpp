#pragma once

#include <map>
#include <set>

#include "ubisoft/scene/piece.hpp"

namespace ripkit::ubisoft {

/// A part that can break is stored once for each state, with STATE and a number in its name; its lowest is intact.
class DamageStates {
 public:
  explicit DamageStates(const std::vector<std::string_view>& part_names);

  /// "intact", then the damaged states. Empty if no part can break.
  const std::vector<std::string>& variants() const { return variants_; }
  bool shows(Index variant, std::string_view part_name) const;

 private:
  /// The state numbers of each part.
  std::map<std::string, std::set<std::int64_t>> states_;
  std::vector<std::string> variants_;
  /// The state number of each variant.
  std::vector<std::int64_t> numbers_{-1};
};

}  // namespace ripkit::ubisoft
