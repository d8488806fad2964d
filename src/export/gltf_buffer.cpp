#include "export/gltf_buffer.hpp"

#include <algorithm>

namespace ripkit {

GltfBuffer::Place GltfBuffer::add_shared(Blob bytes, int target, std::size_t stride) {
  const auto [found, is_new] = shared_views_.try_emplace({target, stride}, static_cast<int>(views_.size()));
  View& view = is_new ? views_.emplace_back(View{target, stride}) : views_[found->second];
  const Place place{found->second, view.size};
  view.size += bytes.size();
  view.pieces.push_back(std::move(bytes));
  return place;
}

int GltfBuffer::add_alone(Blob bytes) {
  views_.push_back({.size = bytes.size(), .pieces = {std::move(bytes)}});
  return static_cast<int>(views_.size() - 1);
}

std::size_t GltfBuffer::size() const {
  std::size_t total = 0;
  for (const View& view : views_) {
    total += view.size + padding_after(view.size);
  }
  return total;
}

std::vector<tinygltf::BufferView> GltfBuffer::views() const {
  std::vector<tinygltf::BufferView> described;
  std::size_t offset = 0;
  for (const View& view : views_) {
    tinygltf::BufferView& out = described.emplace_back();
    out.buffer = 0;
    out.byteOffset = offset;
    out.byteLength = view.size;
    out.byteStride = view.target == TINYGLTF_TARGET_ARRAY_BUFFER ? view.stride : 0;
    out.target = view.target;
    offset += view.size + padding_after(view.size);
  }
  return described;
}

std::vector<Blob> GltfBuffer::pieces() && {
  static constexpr std::array<std::uint8_t, 3> zeros{};
  std::vector<Blob> all;
  for (View& view : views_) {
    std::ranges::move(view.pieces, std::back_inserter(all));
    all.emplace_back(nullptr, Bytes(zeros).first(padding_after(view.size)));
  }
  return all;
}

}  // namespace ripkit
