#include "hardware/n64/combiner.hpp"

#include <cmath>

#include "base/reader.hpp"

namespace ripkit::n64 {
namespace {

constexpr std::uint32_t common_selectors = 6;

/// `own` lists what the selectors from 6 up mean in this place. All others, keys and LOD among them, count as 0.
Operand select(std::uint32_t selector, std::initializer_list<Operand> own = {}) {
  if (selector < common_selectors) {
    return {static_cast<Input>(selector)};
  }
  return selector - common_selectors < own.size() ? own.begin()[selector - common_selectors] : Operand{};
}

std::array<Operand, 4> color_operands(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  constexpr std::uint32_t first_alpha = 7;
  constexpr std::uint32_t primitive_lod = 14;
  Operand factor = c == primitive_lod ? Operand{Input::lod} : select(c);
  if (c >= first_alpha && c < first_alpha + common_selectors) {
    factor = {static_cast<Input>(c - first_alpha), true};
  }
  return {select(a, {{Input::one}, {Input::noise}}), select(b), factor, select(d, {{Input::one}})};
}

std::array<Operand, 4> alpha_operands(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  std::array operands{select(a, {{Input::one}}), select(b, {{Input::one}}),
                      c == 0 ? Operand{} : select(c, {{Input::lod}}), select(d, {{Input::one}})};
  for (Operand& operand : operands) {
    operand.alpha = operand.input < Input::one;
  }
  return operands;
}

std::array<Cycle, 2> cycles_in(std::uint32_t w0, std::uint32_t w1) {
  return {Cycle{color_operands(bits(w0, 20, 4), bits(w1, 28, 4), bits(w0, 15, 5), bits(w1, 15, 3)),
                alpha_operands(bits(w0, 12, 3), bits(w1, 12, 3), bits(w0, 9, 3), bits(w1, 9, 3))},
          Cycle{color_operands(bits(w0, 5, 4), bits(w1, 24, 4), bits(w0, 0, 5), bits(w1, 6, 3)),
                alpha_operands(bits(w1, 21, 3), bits(w1, 3, 3), bits(w1, 18, 3), bits(w1, 0, 3))}};
}

void for_each_operand(auto& cycle, const auto& visit) {
  for (auto& equation : cycle) {
    std::ranges::for_each(equation, visit);
  }
}

std::string describe(const std::array<Operand, 4>& equation) {
  constexpr std::array<std::string_view, 10> inputs{"COMBINED", "TEXEL0", "TEXEL1", "PRIM",  "SHADE",
                                                    "ENV",      "1",      "0",      "NOISE", "PRIM_LOD"};
  const auto name = [&](std::size_t i) {
    return fmt::format("{}{}", inputs[static_cast<std::size_t>(equation[i].input)], equation[i].alpha ? ".a" : "");
  };
  return equation[2].input == Input::zero ? name(3)
                                          : fmt::format("({} - {}) * {} + {}", name(0), name(1), name(2), name(3));
}

/// Whether a cycle only passes on the result of the one before, as the second cycle of most formulas does.
bool changes_nothing(const std::array<Operand, 4>& equation) {
  const auto [a, b, c, d] = equation;
  return (c.input == Input::zero && d.input == Input::combined) ||
         (a.input == Input::combined && b.input == Input::zero && c.input == Input::one && d.input == Input::zero);
}

glm::vec4 unpack(std::uint32_t rgba) {
  return glm::vec4(bits(rgba, 24, 8), bits(rgba, 16, 8), bits(rgba, 8, 8), bits(rgba, 0, 8)) / 255.F;
}

/// Colours with no relation to one another, the same in every run.
constexpr Strip probe(std::uint32_t seed) {
  Strip strip{};
  for (Strip::Lanes& channel : strip.channels) {
    for (float& value : channel) {
      seed = seed * 1664525 + 1013904223;
      value = static_cast<float>(seed >> 24U) / 255;
    }
  }
  return strip;
}

Strip product(Strip strip, const Strip& factor) {
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::size_t i = 0; i < Strip::length; ++i) {
      strip.channels[channel][i] *= factor.channels[channel][i];
    }
  }
  return strip;
}

struct Agreement {
  bool color;
  bool alpha;
};

Agreement compare(const Strip& a, const Strip& b) {
  constexpr float tolerance = 1e-4F;
  std::array<int, 4> differences{};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::size_t i = 0; i < Strip::length; ++i) {
      differences[channel] += std::abs(a.channels[channel][i] - b.channels[channel][i]) > tolerance ? 1 : 0;
    }
  }
  return {differences[0] + differences[1] + differences[2] == 0, differences[3] == 0};
}

Traits traits_of(const Formula& formula) {
  static constexpr std::array probes{probe(1), probe(2), probe(3), probe(4)};
  const Strip white = Strip::filled(glm::vec4(1));
  Combiner combiner(formula);
  const auto result = [&](const Strip& texel0, const Strip& texel1, const Strip& shade) {
    combiner.texel(0) = texel0;
    combiner.texel(1) = texel1;
    combiner[Input::shade] = shade;
    return combiner.run();
  };
  const Strip of_white = combiner.run();
  const Strip usual = result(probes[0], probes[1], probes[2]);
  const Strip unshaded = result(probes[0], probes[1], white);
  const Agreement other_texel0 = compare(usual, result(probes[3], probes[1], probes[2]));
  const Agreement other_texel1 = compare(usual, result(probes[0], probes[3], probes[2]));
  const Agreement other_shade = compare(usual, unshaded);
  const Agreement multiplied = compare(usual, product(unshaded, probes[2]));
  const Agreement scaled = compare(result(probes[0], probes[0], white), product(of_white, probes[0]));
  const auto dependence = [&](bool Agreement::* same) {
    return Traits::Dependence{{!(other_texel0.*same), !(other_texel1.*same)},
                              !(other_shade.*same),
                              other_shade.*same || multiplied.*same,
                              scaled.*same};
  };
  return {dependence(&Agreement::color), dependence(&Agreement::alpha), compare(usual, white).alpha, of_white.at(0)};
}

}  // namespace

Formula Formula::of(std::uint32_t w0, std::uint32_t w1, bool two_cycles) {
  Formula formula{cycles_in(w0, w1)};
  if (two_cycles) {
    // By the second cycle the texture pipeline has moved on by one tile.
    for_each_operand(formula.cycles[1], [](Operand& operand) {
      if (operand.input == Input::texel0 || operand.input == Input::texel1) {
        operand.input = operand.input == Input::texel0 ? Input::texel1 : Input::texel0;
      }
    });
  } else {
    formula.cycles[0] = {};
  }
  for_each_operand(formula.cycles[0],
                   [](Operand& operand) { operand = operand.input == Input::combined ? Operand{} : operand; });
  return formula;
}

bool Formula::mentions(Input input) const {
  bool found = false;
  for (const Cycle& cycle : cycles) {
    for_each_operand(cycle, [&](Operand operand) { found |= operand.input == input; });
  }
  return found;
}

void Formula::whiten(Input input, bool only_alpha) {
  for (Cycle& cycle : cycles) {
    for_each_operand(cycle, [&](Operand& operand) {
      if (operand.input == input && (operand.alpha || !only_alpha)) {
        operand = {Input::one};
      }
    });
  }
}

std::string describe_combine_mode(std::uint32_t w0, std::uint32_t w1) {
  const std::array<Cycle, 2> cycles = cycles_in(w0, w1);
  return fmt::format("{}, alpha {}; then {}, alpha {}", describe(cycles[0][0]), describe(cycles[0][1]),
                     describe(cycles[1][0]), describe(cycles[1][1]));
}

Strip Strip::filled(glm::vec4 color) {
  Strip strip;
  for (int channel = 0; channel < 4; ++channel) {
    strip.channels[channel].fill(color[channel]);
  }
  return strip;
}

Combiner::Combiner(const Formula& formula) {
  for (const Input input : {Input::texel0, Input::texel1, Input::shade, Input::one}) {
    (*this)[input] = Strip::filled(glm::vec4(1));
  }
  (*this)[Input::primitive] = Strip::filled(unpack(formula.primitive));
  (*this)[Input::environment] = Strip::filled(unpack(formula.environment));
  (*this)[Input::zero] = Strip::filled(glm::vec4(0));
  (*this)[Input::noise] = Strip::filled(glm::vec4(0.5F));
  (*this)[Input::lod] = Strip::filled(glm::vec4(static_cast<float>(formula.lod_fraction) / 255));

  // Alpha goes last, so the colour channels still see that of the cycle before.
  steps_.reserve(8);
  for (const Cycle& cycle : formula.cycles) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      const std::array<Operand, 4>& equation = cycle[channel / 3];
      if (!changes_nothing(equation)) {
        std::ranges::transform(equation, steps_.emplace_back(Step{channel}).operands.begin(), [&](Operand operand) {
          return &(*this)[operand.input].channels[operand.alpha ? 3 : channel];
        });
      }
    }
  }
}

const Strip& Combiner::run() {
  for (const Step& step : steps_) {
    const auto [a, b, c, d] = step.operands;
    Strip::Lanes result;
    for (std::size_t i = 0; i < Strip::length; ++i) {
      // A clamp to 0..1 without comparisons, which compilers do not vectorise for floats.
      const float value = ((*a)[i] - (*b)[i]) * (*c)[i] + (*d)[i];
      result[i] = (std::abs(value) - std::abs(value - 1) + 1) / 2;
    }
    (*this)[Input::combined].channels[step.channel] = result;
  }
  return (*this)[Input::combined];
}

Traits TraitsCache::of(const Formula& formula) {
  const auto known = known_.find(formula);
  return known != known_.end() ? known->second : known_.emplace(formula, traits_of(formula)).first->second;
}

}  // namespace ripkit::n64
