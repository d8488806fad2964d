#pragma once

#include <set>

#include "oot/n64/combiner.hpp"
#include "oot/n64/texture_store.hpp"

namespace ripkit::n64 {

/// Something that a list asked for, in a segment that did not have it.
struct Gap {
  enum class Kind { list, vertices, texture, matrix };

  Kind kind;
  unsigned segment;
  auto operator<=>(const Gap&) const = default;
};

/// What display lists have taken from memory, and what they missed.
struct Accesses {
  std::set<Gap> gaps;
  /// The most bytes of texels or palette that were loaded from each address.
  std::map<Address, std::size_t> loaded;

  void add_load(Address address, std::size_t size) {
    std::size_t& most = loaded[address];
    most = std::max(most, size);
  }

  void add(const Accesses& other) {
    gaps.insert_range(other.gaps);
    for (const auto& [address, size] : other.loaded) {
      add_load(address, size);
    }
  }
};

/// What the lists of one room draw on. The store and the traits are the whole scene's.
struct Resources {
  TextureStore& store;
  TraitsCache& traits;
  TextureUse next_use;
  Accesses accesses;
};

}  // namespace ripkit::n64
