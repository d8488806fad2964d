#pragma once

#include <map>

#include "codec/tinygltf.hpp"
#include "ripkit/bytes.hpp"

namespace ripkit {

/// Lays out a glTF buffer without copying into it: it stays a list of the arrays themselves.
class GltfBuffer {
 public:
  struct Place {
    int view;
    std::size_t offset;
  };

  /// Arrays with one target and stride share a view, which keeps the JSON small.
  Place add_shared(Blob bytes, int target, std::size_t stride);
  /// Gives the new view's number.
  int add_alone(Blob bytes);

  std::size_t size() const;
  std::vector<tinygltf::BufferView> views() const;
  std::vector<Blob> pieces() &&;

 private:
  struct View {
    int target = 0;
    std::size_t stride = 0;
    std::size_t size = 0;
    std::vector<Blob> pieces;
  };

  std::vector<View> views_;
  std::map<std::pair<int, std::size_t>, int> shared_views_;
};

/// What brings `size` to a multiple of 4.
constexpr std::size_t padding_after(std::size_t size) { return (4 - size % 4) % 4; }

}  // namespace ripkit
