#pragma once

#include "ripkit/scene.hpp"

// What the game generates for a wheel, about the X axis.
namespace ripkit::vdrift {

/// In metres.
struct TireSize {
  float width;
  float rim_radius;
  float sidewall;
};

/// From the numbers on a sidewall, as in 215/45 R17.
TireSize tire_size(float width_mm, float aspect, float rim_inches);

Primitive tire_shape(TireSize size);
Primitive rim_shape(TireSize size);
Primitive brake_shape(float radius);

}  // namespace ripkit::vdrift
