// The colour combiner: (A - B) * C + D for colour and for alpha, once or twice over.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <glm/vec4.hpp>
#include <map>
#include <string>
#include <vector>

namespace ripkit::n64 {

/// The first six are in the order of the hardware's selectors.
enum class Input : std::uint8_t { combined, texel0, texel1, primitive, shade, environment, one, zero, noise, lod };

struct Operand {
  Input input = Input::zero;
  /// The input's alpha, for every channel.
  bool alpha = false;
  auto operator<=>(const Operand&) const = default;
};

/// The operands A to D, for colour and then for alpha.
using Cycle = std::array<std::array<Operand, 4>, 2>;

/// The combiner's equations with their constants: a function of two texels and the shade.
struct Formula {
  std::array<Cycle, 2> cycles{};
  /// RGBA.
  std::uint32_t primitive = 0;
  std::uint32_t environment = 0;
  std::uint32_t lod_fraction = 0;

  /// From the words of G_SETCOMBINE, without constants.
  static Formula of(std::uint32_t w0, std::uint32_t w1, bool two_cycles);

  bool mentions(Input input) const;
  /// Puts 1 in the place of an input, or of its alpha alone.
  void whiten(Input input, bool only_alpha = false);
  auto operator<=>(const Formula&) const = default;
};

std::string describe_combine_mode(std::uint32_t w0, std::uint32_t w1);

/// Several colours, channel by channel, so that loops over them vectorise. Gamma-encoded, from 0 to 1.
struct Strip {
  static constexpr std::size_t length = 32;
  using Lanes = std::array<float, length>;

  std::array<Lanes, 4> channels;

  static Strip filled(glm::vec4 color);

  glm::vec4 at(std::size_t lane) const {
    return {channels[0][lane], channels[1][lane], channels[2][lane], channels[3][lane]};
  }

  void set(std::size_t lane, glm::vec4 color) {
    for (int channel = 0; channel < 4; ++channel) {
      channels[channel][lane] = color[channel];
    }
  }
};

/// Evaluates a formula, a strip at a time. Texels and shade start white.
class Combiner {
 public:
  explicit Combiner(const Formula& formula);
  Combiner(const Combiner&) = delete;
  Combiner& operator=(const Combiner&) = delete;

  Strip& operator[](Input input) { return inputs_[static_cast<std::size_t>(input)]; }
  Strip& texel(std::size_t number) { return (*this)[number == 0 ? Input::texel0 : Input::texel1]; }
  /// Valid until the next run.
  const Strip& run();

 private:
  /// One channel of one cycle.
  struct Step {
    std::size_t channel;
    std::array<const Strip::Lanes*, 4> operands;
  };

  std::vector<Step> steps_;
  std::array<Strip, 10> inputs_;
};

/// What a formula does, found by trying it: a texture with a weight of 0 is unused, whatever the selectors say.
struct Traits {
  struct Dependence {
    std::array<bool, 2> uses_texel{};
    bool uses_shade = false;
    /// The shade, if it is used, only multiplies the rest.
    bool shade_multiplies = false;
    /// Under white shade, the result is the texel times a constant.
    bool scales_texel = false;
  };

  Dependence color;
  Dependence alpha;
  bool always_opaque = false;
  /// The result for white texels under white shade.
  glm::vec4 of_white{1};
};

/// Works out the traits of each formula once, since a model uses a few formulas over and over.
class TraitsCache {
 public:
  Traits of(const Formula& formula);

 private:
  std::map<Formula, Traits> known_;
};

}  // namespace ripkit::n64
