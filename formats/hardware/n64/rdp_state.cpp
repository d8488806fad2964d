#include "hardware/n64/rdp_state.hpp"

namespace ripkit::n64 {
namespace {

void change_mode(std::uint32_t& mode, Command command) {
  const std::uint32_t length = bits(command.w0, 0, 8) + 1;
  const std::uint32_t above = bits(command.w0, 8, 8);
  if (length + above <= 32) {
    mode &= ~(bits(~0U, 0, length) << (32 - above - length));
  }
  mode |= command.w1;
}

}  // namespace

void RdpState::execute(Command command) {
  switch (command.op()) {
    case Op::other_mode_low:
      change_mode(mode_low_, command);
      break;
    case Op::other_mode_high:
      change_mode(mode_high_, command);
      break;
    case Op::other_mode:
      mode_high_ = bits(command.w0, 0, 24);
      mode_low_ = command.w1;
      break;
    case Op::blend_color:
      blend_color_ = command.w1;
      break;
    case Op::primitive_color:
      primitive_ = command;
      break;
    case Op::environment_color:
      environment_ = command.w1;
      break;
    case Op::combine:
      combine_ = command;
      break;
    default:
      textures_.execute(command);
  }
}

Surface::Alpha RdpState::alpha() const {
  const bool forces_blending = bits(mode_low_, 14, 1) != 0;
  const bool reads_framebuffer = bits(mode_low_, two_cycles() ? 20 : 22, 2) == 1;
  if (forces_blending && reads_framebuffer) {
    return Surface::Alpha::blend;
  }
  if (bits(mode_low_, 12, 1) != 0) {
    return Surface::Alpha::coverage;
  }
  return bits(mode_low_, 0, 2) == 1 ? Surface::Alpha::threshold : Surface::Alpha::ignored;
}

Surface RdpState::surface(std::optional<unsigned> first_tile, bool fogged) {
  Surface surface{.formula = Formula::of(combine_.w0, combine_.w1, two_cycles()),
                  .alpha = alpha(),
                  .nearest = bits(mode_high_, 12, 2) == 0,
                  .decal = bits(mode_low_, 10, 2) == 3};
  // Constants that play no part stay 0, so that they do not tell surfaces apart.
  Formula& formula = surface.formula;
  formula.primitive = formula.mentions(Input::primitive) ? primitive_.w1 : 0;
  formula.environment = formula.mentions(Input::environment) ? environment_ : 0;
  formula.lod_fraction = formula.mentions(Input::lod) ? bits(primitive_.w0, 0, 8) : 0;
  surface.alpha_threshold = surface.alpha == Surface::Alpha::threshold ? bits(blend_color_, 0, 8) : 0;
  if (fogged) {
    formula.whiten(Input::shade, true);
  }

  const Traits traits = traits_.of(formula);
  for (unsigned i = 0; i < 2; ++i) {
    if (first_tile && (traits.color.uses_texel[i] || traits.alpha.uses_texel[i])) {
      surface.tiles[i] = textures_.sample(*first_tile + i, bits(mode_high_, 14, 2) == 3);
    }
    if (!surface.tiles[i] || !surface.tiles[i]->texture) {
      formula.whiten(i == 0 ? Input::texel0 : Input::texel1);
    }
  }
  return surface;
}

}  // namespace ripkit::n64
