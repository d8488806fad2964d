#include "import/gltf.hpp"

#include "base/fail.hpp"

namespace ripkit {

Scene import_gltf(const Source& /*file*/, const FindSideFile& /*find*/) { fail(Code::unsupported, "not built"); }

}  // namespace ripkit
