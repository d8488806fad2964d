#include "model/surface.hpp"

namespace ripkit {

bool same_surface(const Scene& /*first*/, const Scene& /*second*/) { return false; }

}  // namespace ripkit
