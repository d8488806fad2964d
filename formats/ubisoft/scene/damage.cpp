#include "ubisoft/scene/damage.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ubisoft {
namespace {

struct PartState {
  /// What the states of one part have in common: the name without the number.
  std::string part;
  std::int64_t number;
};

std::optional<PartState> state_of(std::string_view part_name) {
  constexpr std::string_view marker = "state";
  const std::string name = lower_case(part_name);
  for (std::size_t at = name.find(marker); at != std::string::npos; at = name.find(marker, at + 1)) {
    const std::string_view rest = std::string_view(name).substr(at + marker.size());
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (const std::optional<std::int64_t> number = parse_integer(digits)) {
      return PartState{name.substr(0, at).append(rest.substr(digits.size())), *number};
    }
  }
  return std::nullopt;
}

}  // namespace

DamageStates::DamageStates(const std::vector<std::string_view>& part_names) {
  for (const std::string_view name : part_names) {
    if (const std::optional<PartState> state = state_of(name)) {
      states_[state->part].insert(state->number);
    }
  }
  std::set<std::int64_t> damaged;
  for (const auto& [part, numbers] : states_) {
    damaged.insert(std::next(numbers.begin()), numbers.end());
  }
  check_limit(damaged.size() + 1, limits::xbg_variants, "damage states");
  variants_.assign(damaged.empty() ? 0 : 1, "intact");
  for (const std::int64_t number : damaged) {
    variants_.push_back(fmt::format("state{}", number));
    numbers_.push_back(number);
  }
}

bool DamageStates::shows(Index variant, std::string_view part_name) const {
  const std::optional<PartState> state = state_of(part_name);
  if (!state) {
    return true;
  }
  // A part that lacks the state stays in the last one before it.
  const std::set<std::int64_t>& numbers = states_.at(state->part);
  return state->number == *std::prev(numbers.upper_bound(std::max(numbers_.at(variant), *numbers.begin())));
}

}  // namespace ripkit::ubisoft
