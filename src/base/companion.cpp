#include "base/companion.hpp"

#include "base/damage.hpp"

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

void try_companion(const Source& file, Diagnostics& diagnostics, const std::function<void()>& work, Level level) {
  try_piece(file.name(), diagnostics, [&] { blame_if_empty(file, work); }, {level, Code::bad_companion});
}

}  // namespace ripkit
