#include "base/companion.hpp"

namespace ripkit {

Link::Link(const Companions& companions, std::string_view name, const SearchPath& folders)
    : name_(name), file_(companions.find(name, folders)), places_(file_ ? "" : companions.describe(folders)) {}

const std::optional<Source>& Link::file_or_warn(Diagnostics& diagnostics) const {
  if (!file_) {
    diagnostics.warn(Code::missing_companion,
                     fmt::format("{} not found; looked in {} (--search DIR adds a folder)", name_, places_), name_);
  }
  return file_;
}

}  // namespace ripkit
