#include "xbg/damage.hpp"

#include <map>

#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::xbg {
namespace {

struct State {
  /// What the states of one part have in common: the name without the number.
  std::string part;
  std::int64_t number;
};

std::optional<State> state_of(std::string_view part_name) {
  constexpr std::string_view marker = "state";
  const std::string name = lower_case(part_name);
  for (std::size_t at = name.find(marker); at != std::string::npos; at = name.find(marker, at + 1)) {
    const std::string_view rest = std::string_view(name).substr(at + marker.size());
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (const std::optional<std::int64_t> number = parse_integer(digits)) {
      return State{name.substr(0, at).append(rest.substr(digits.size())), *number};
    }
  }
  return std::nullopt;
}

}  // namespace

void keep_one_damage_state(Model& model, Context& context) {
  std::map<std::string, std::set<std::int64_t>> states;
  for (const std::string& name : model.part_names) {
    if (const std::optional<State> state = state_of(name)) {
      states[state->part].insert(state->number);
    }
  }
  std::set<std::int64_t> damaged;
  for (const auto& [part, numbers] : states) {
    damaged.insert(std::next(numbers.begin()), numbers.end());
  }
  if (damaged.empty()) {
    return;
  }
  check_limit(damaged.size() + 1, limits::xbg_variants, "damage states");
  std::vector<std::string> names{"intact"};
  for (const std::int64_t number : damaged) {
    names.push_back(fmt::format("state{}", number));
  }
  const std::size_t chosen = context.choose_variant(names);
  const std::int64_t wanted = chosen == 0 ? -1 : *std::next(damaged.begin(), static_cast<int>(chosen) - 1);
  if (context.options.variant.empty()) {
    context.diagnostics.note(Code::left_out, fmt::format("left out: damaged parts (add --variant {})",
                                                         join({names.begin() + 1, names.end()}, " or ")));
  }
  // A part that lacks the state stays in the last one before it.
  std::erase_if(model.pieces, [&](const Piece& piece) {
    const std::optional<State> state = state_of(piece.part);
    if (!state) {
      return false;
    }
    const std::set<std::int64_t>& numbers = states.at(state->part);
    return state->number != *std::prev(numbers.upper_bound(std::max(wanted, *numbers.begin())));
  });
}

}  // namespace ripkit::xbg
