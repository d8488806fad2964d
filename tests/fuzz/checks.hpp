#pragma once

#include "ripkit/bytes.hpp"

// Each reads an output back, and throws std::logic_error if it breaks a rule that odd input could make it break.
namespace ripkit::fuzz {

void check_glb(Bytes glb);
void check_obj(std::string_view text);
/// A PNG or JPEG.
void check_image(Bytes file);

}  // namespace ripkit::fuzz
