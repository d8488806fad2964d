#include "base/fail.hpp"
#include "ripkit/export.hpp"

namespace ripkit {

std::vector<Blob> export_dds(const Image& /*image*/) { fail(Code::unsupported, "not built"); }

}  // namespace ripkit
