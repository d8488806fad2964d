#pragma once

#include <deque>

#include "export/gltf_buffer.hpp"

namespace ripkit {

/// Smaller than tinygltf's own, of which there are only a few at a time.
struct Accessor {
  GltfBuffer::Place place;
  std::size_t count;
  int type;
  int component = TINYGLTF_COMPONENT_TYPE_FLOAT;
  /// Empty unless it is a vertex array.
  std::string attribute;
  /// Empty unless glTF requires them.
  std::vector<double> min;
  std::vector<double> max;

  void describe(tinygltf::Accessor& out) const {
    out.bufferView = place.view;
    out.byteOffset = place.offset;
    out.count = count;
    out.type = type;
    out.componentType = component;
    out.minValues = min;
    out.maxValues = max;
  }
};

using Accessors = std::deque<Accessor>;

}  // namespace ripkit
