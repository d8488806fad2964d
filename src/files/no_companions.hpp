#pragma once

#include "ripkit/source.hpp"

namespace ripkit {

/// For a file that has no folder, or needs none: an archive that stores names can list them alone.
class NoCompanions final : public Companions {
 public:
  std::optional<Source> find(std::string_view /*name*/, const SearchPath& /*folders*/) const override { return {}; }
  std::vector<std::string> list(std::string_view /*folder*/) const override { return {}; }
  std::string folder_name(std::string_view /*folder*/) const override { return {}; }
  std::string describe(const SearchPath& /*folders*/) const override { return "no folder"; }
};

}  // namespace ripkit
