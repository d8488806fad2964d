#pragma once

#include "ea/files/fce.hpp"

namespace ripkit::ea {

/// In the texture of an FCE model, an alpha between 0 and 255 says which of the car's colours a texel takes.
bool has_fce_paint_mask(const Pixels& texture);

class FcePaint {
 public:
  /// Without a `scheme`, texels keep their colour. `primary` takes the place of the scheme's own.
  FcePaint(FceVersion version, std::optional<FceColorScheme> scheme, std::optional<Rgb> primary)
      : version_(version), scheme_(scheme), primary_(primary) {}

  /// The texels of the mask become opaque.
  Pixels baked_into(Pixels texture) const;
  /// Whether any texel takes the primary colour.
  bool has_primary_texels(const Pixels& texture) const;

 private:
  FceColor FceColorScheme::* color_for(std::uint8_t alpha) const;

  FceVersion version_;
  std::optional<FceColorScheme> scheme_;
  std::optional<Rgb> primary_;
};

}  // namespace ripkit::ea
