#pragma once

#include "ripkit/source.hpp"

namespace ripkit {

/// An archive that stores names needs no other file to list them.
class NoCompanions final : public Companions {
 public:
  std::optional<Source> find(std::string_view /*name*/, const SearchPath& /*folders*/) const override { return {}; }
  std::vector<std::string> list(std::string_view /*folder*/) const override { return {}; }
  std::string folder_name(std::string_view /*folder*/) const override { return {}; }
  std::string describe(const SearchPath& /*folders*/) const override { return {}; }
};

}  // namespace ripkit
