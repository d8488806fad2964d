#pragma once

#include "base/fail.hpp"
#include "codec/tinygltf.hpp"
#include "import/gltf.hpp"

namespace ripkit {

/// A GLB or glTF whose JSON has been read. Its indices and ranges are not yet checked.
struct GltfFile {
  /// Without buffers, images and all else that has no bearing on geometry.
  tinygltf::Model model;
  std::vector<Source> buffers;
};

GltfFile read_gltf_file(const Source& file, const FindSideFile& find);

/// Throws if `list` has no such item.
template <typename Item>
const Item& item_of(const std::vector<Item>& list, int index, std::string_view kind) {
  if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
    fail(Code::malformed, "{} {} does not exist; there are {}", kind, index, list.size());
  }
  return list[static_cast<std::size_t>(index)];
}

}  // namespace ripkit
