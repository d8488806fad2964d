#pragma once

#include <cmath>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace ripkit {

inline float to_linear(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

inline float to_srgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

inline glm::vec3 to_linear(glm::vec3 srgb) { return {to_linear(srgb.r), to_linear(srgb.g), to_linear(srgb.b)}; }
inline glm::vec3 to_srgb(glm::vec3 linear) { return {to_srgb(linear.r), to_srgb(linear.g), to_srgb(linear.b)}; }

/// Alpha is linear already.
inline glm::vec4 to_linear(glm::vec4 srgb) { return {to_linear(glm::vec3(srgb)), srgb.a}; }

/// The usual match between a Blinn-Phong exponent and glTF's perceptual roughness.
inline float roughness_of_exponent(float exponent) { return std::pow(2 / (std::fmax(exponent, 0.F) + 2), 0.25F); }

}  // namespace ripkit
