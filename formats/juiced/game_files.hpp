// Finding files as the game does, where `X.dat` stands for the folder `X`.
#pragma once

#include <map>

#include "juiced/dat.hpp"
#include "ripkit/format.hpp"

namespace ripkit::juiced {

/// Where an input lies inside an archive.
struct Inside {
  std::shared_ptr<const Archive> archive;
  std::string folder;
};

/// The neighbours of an input, whether they are loose, in archives, or in the folders that `extract` makes of those.
class GameFiles final : public Companions {
 public:
  GameFiles(const Companions& loose, Diagnostics& diagnostics, const Inside& inside = {});

  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override;
  /// Only loose files: an archive cannot be listed.
  std::vector<std::string> list(std::string_view folder, std::string_view prefix) const override;
  /// Without the suffix that `extract` adds.
  std::string folder_name(std::string_view folder) const override;
  std::string describe(const SearchPath& folders) const override;

 private:
  /// All that stands for one folder.
  struct Place {
    std::vector<Inside> packed;
    SearchPath loose;
  };

  const Place& place_of(const std::string& folder) const;
  std::shared_ptr<const Archive> archive_for(const std::string& parent, const std::string& name) const;
  std::string resolve(std::string_view folder) const;

  const Companions& loose_;
  Diagnostics& diagnostics_;
  /// The input's folder, as `loose_` would spell it.
  std::string home_;
  mutable std::map<std::string, Place> places_;
  /// By parent folder and name. Null where there is none.
  mutable std::map<std::pair<std::string, std::string>, std::shared_ptr<const Archive>> archives_;
};

/// Runs `work` on `source` with GameFiles for companions, and passes the choices that it makes back to `outer`.
template <typename Work>
auto with_game_files(Context& outer, const Source& source, const Inside& inside, const Work& work) {
  const GameFiles files(outer.companions, outer.diagnostics, inside);
  Context inner{source, outer.options, files, outer.diagnostics, outer.outline, outer.choices};
  try {
    auto result = work(inner);
    outer.choices = inner.choices;
    return result;
  } catch (const Error&) {
    outer.choices = inner.choices;  // one broken route must not hide the others from `--variant all`
    throw;
  }
}

}  // namespace ripkit::juiced
