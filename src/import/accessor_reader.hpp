#pragma once

#include <algorithm>

#include "import/gltf_file.hpp"

namespace ripkit {

/// Reads the arrays of a glTF, and checks each range on the way. Any number of primitives may share an accessor, so it
/// also limits what is read in all.
class AccessorReader {
 public:
  explicit AccessorReader(const GltfFile& file);

  /// `Element` is a GLM vector or matrix of floats. Normalised integers come out from -1 or 0 to 1.
  template <typename Element>
  std::vector<Element> floats(int accessor) {
    constexpr std::size_t width = sizeof(Element) / sizeof(float);
    const std::vector<float> numbers = read<float>(accessor, width);
    std::vector<Element> elements(numbers.size() / width);
    std::ranges::copy(bytes_of(numbers), reinterpret_cast<std::uint8_t*>(elements.data()));
    return elements;
  }

  std::vector<std::uint32_t> indices(int accessor);

 private:
  template <typename Number>
  std::vector<Number> read(int index, std::size_t width);

  const GltfFile& file_;
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace ripkit
