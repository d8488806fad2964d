#include "import/accessor_reader.hpp"

#include <limits>

#include "base/reader.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// Where elements lie, and what they are made of.
struct StoredArray {
  int view;
  std::uint64_t offset;
  std::uint64_t count;
  std::size_t width;
  int component_type;
  bool normalized = false;
};

template <typename Number, typename Stored>
std::vector<Number> numbers_stored_as(const GltfFile& file, const StoredArray& array) {
  const tinygltf::BufferView& view = item_of(file.model.bufferViews, array.view, "buffer view");
  const std::uint64_t size = array.width * sizeof(Stored);
  const std::uint64_t stride = view.byteStride != 0 ? view.byteStride : size;
  if (stride < size) {
    fail(Code::malformed, "its elements have {} bytes, but a stride of {}", size, stride);
  }
  const Blob bytes = within(fmt::format("buffer view {}", array.view), [&] {
    return item_of(file.buffers, view.buffer, "buffer")
        .slice("", view.byteOffset, view.byteLength)
        .read(array.offset, array.count == 0 ? 0 : (array.count - 1) * stride + size);
  });
  std::vector<Number> numbers;
  numbers.reserve(array.count * array.width);
  Reader elements(bytes.bytes());
  for (std::uint64_t i = 0; i < array.count; ++i) {
    elements.seek(i * stride);
    for (std::size_t part = 0; part < array.width; ++part) {
      numbers.push_back(static_cast<Number>(elements.read<Stored>()));
    }
  }
  if constexpr (std::is_floating_point_v<Number> && std::is_integral_v<Stored>) {
    for (Number& number : numbers) {
      number =
          array.normalized ? std::max(number / static_cast<Number>(std::numeric_limits<Stored>::max()), -1.F) : number;
    }
  }
  return numbers;
}

template <typename Number>
std::vector<Number> numbers_in(const GltfFile& file, const StoredArray& array) {
  switch (array.component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return numbers_stored_as<Number, std::uint8_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return numbers_stored_as<Number, std::uint16_t>(file, array);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return numbers_stored_as<Number, std::uint32_t>(file, array);
    default:
      break;
  }
  if constexpr (std::is_floating_point_v<Number>) {
    switch (array.component_type) {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return numbers_stored_as<Number, std::int8_t>(file, array);
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return numbers_stored_as<Number, std::int16_t>(file, array);
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return numbers_stored_as<Number, float>(file, array);
      default:
        break;
    }
  }
  fail(Code::malformed, "component type {} does not fit its use", array.component_type);
}

template <typename Number>
void apply_sparse(const GltfFile& file, const tinygltf::Accessor& accessor, std::size_t width,
                  std::vector<Number>& numbers) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::uint64_t>(sparse.count);
  if (count > accessor.count) {
    fail(Code::malformed, "it replaces {} of its {} elements", count, accessor.count);
  }
  const std::vector<std::uint32_t> places =
      numbers_in<std::uint32_t>(file, {sparse.indices.bufferView, static_cast<std::uint64_t>(sparse.indices.byteOffset),
                                       count, 1, sparse.indices.componentType});
  const std::vector<Number> values =
      numbers_in<Number>(file, {sparse.values.bufferView, static_cast<std::uint64_t>(sparse.values.byteOffset), count,
                                width, accessor.componentType, accessor.normalized});
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= accessor.count) {
      fail(Code::malformed, "it replaces element {}, but has {}", places[i], accessor.count);
    }
    std::copy_n(&values[i * width], width, &numbers[places[i] * width]);
  }
}

}  // namespace

AccessorReader::AccessorReader(const GltfFile& file) : file_(file) {
  for (const Source& buffer : file.buffers) {
    stored_bytes_ += buffer.size();
  }
}

template <typename Number>
std::vector<Number> AccessorReader::read(int index, std::size_t width) {
  const tinygltf::Accessor& accessor = item_of(file_.model.accessors, index, "accessor");
  return within(fmt::format("accessor {}", index), [&] {
    if (const int found = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
        std::cmp_not_equal(found, width) || accessor.type == TINYGLTF_TYPE_MAT2) {
      fail(Code::malformed, "its type does not fit its use, which takes {} numbers an element", width);
    }
    // Without a view it is all zeros, which take no room in the file.
    if (accessor.count > stored_bytes_) {
      fail(Code::malformed, "it has {} elements, but all buffers have only {} bytes", accessor.count, stored_bytes_);
    }
    bytes_read_ += accessor.count * width * sizeof(Number);
    check_limit(bytes_read_, limits::file_bytes, "bytes of vertices and indices");
    std::vector<Number> numbers;
    if (accessor.bufferView >= 0) {
      numbers = numbers_in<Number>(file_, {accessor.bufferView, accessor.byteOffset, accessor.count, width,
                                           accessor.componentType, accessor.normalized});
    }
    numbers.resize(accessor.count * width);
    if (accessor.sparse.isSparse) {
      apply_sparse(file_, accessor, width, numbers);
    }
    return numbers;
  });
}

template std::vector<float> AccessorReader::read(int index, std::size_t width);

std::vector<std::uint32_t> AccessorReader::indices(int accessor) { return read<std::uint32_t>(accessor, 1); }

}  // namespace ripkit
