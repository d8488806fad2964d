#pragma once

#include "ea/files/crp_tree.hpp"
#include "ea/scene/crp_page.hpp"
#include "ea/scene/shape_materials.hpp"

namespace ripkit::ea {

/// The values of the options that choose a car's parts and tiles. Any that is not set is 0.
class CarOptions {
 public:
  void set(CarOption option) { values_[option.number] = option.value; }
  bool holds(CarOption option) const {
    const auto found = values_.find(option.number);
    return option.value == (found != values_.end() ? found->second : 0);
  }

 private:
  std::map<int, int> values_;
};

/// The shape archives of a car or a showroom, and the pages that they fill.
class CrpTextures {
 public:
  /// Without a `tpg` that says where the archives go, the usual layout is taken. Shared files lie in `folders`.
  CrpTextures(const CrpTree& tree, const Source& source, const Tpg* tpg, const Companions& companions,
              const SearchPath& folders);

  /// The page that holds the picture of `page`: the two sides of a car share one.
  std::uint32_t original_of(std::uint32_t page) const;
  /// Nothing if no archive for it is at hand. It has no tiles if its archive is damaged.
  std::optional<CrpPage> page(std::uint32_t number, const CarOptions& options, const BuildContext& context) const;
  bool empty() const { return archives_.empty(); }
  /// The shared files that were not found.
  const std::vector<std::string>& missing() const { return missing_; }

 private:
  std::vector<PageTile> tiles_of(const TextureArchive& archive, const TpgArchive& plan, const CarOptions& options,
                                 const BuildContext& context) const;

  Tpg layout_;
  bool is_guessed_ = false;
  /// By file number.
  std::map<std::uint32_t, Linked<TextureArchive>> archives_;
  std::vector<std::string> missing_;
};

}  // namespace ripkit::ea
