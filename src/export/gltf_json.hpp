#pragma once

#include <functional>

#include "codec/tinygltf.hpp"
#include "ripkit/scene.hpp"

namespace ripkit {

/// The JSON of a glTF file, as tinygltf prints it.
///
/// tinygltf takes a kilobyte or more for each item, and uses one thread. So a long list is described and printed a
/// slice at a time, each as a document of its own, and the texts are joined. On a track of 10,000 meshes that halves
/// the time of the whole run.
class GltfJson {
 public:
  /// All but the lists that are given to add_list.
  tinygltf::Model& model() { return model_; }

  /// `describe(i, item)` runs on any thread, until print() returns.
  template <typename Item, typename Describe>
  void add_list(std::string_view key, std::vector<Item> tinygltf::Model::* list, std::size_t count, Describe describe) {
    add_slices(key, count, [list, describe = std::move(describe)](tinygltf::Model& slice, Index begin, Index end) {
      (slice.*list).resize(end - begin);
      for (Index i = begin; i < end; ++i) {
        describe(i, (slice.*list)[i - begin]);
      }
    });
  }

  /// Declares the one buffer, if it has any bytes. Without a `uri` it is a GLB's own.
  std::vector<Blob> print(std::size_t buffer_size, std::string_view uri) const;

 private:
  using Fill = std::move_only_function<void(tinygltf::Model&, Index begin, Index end) const>;

  struct List {
    std::string_view key;
    std::size_t count;
    Fill fill;

    /// With the key or comma before the items, and any bracket after them.
    std::string print_slice(Index begin) const;
  };

  void add_slices(std::string_view key, std::size_t count, Fill fill);

  tinygltf::Model model_;
  std::vector<List> long_lists_;
};

}  // namespace ripkit
