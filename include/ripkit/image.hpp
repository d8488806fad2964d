#pragma once

#include <functional>
#include <variant>

#include "ripkit/bytes.hpp"

namespace ripkit {

/// sRGB with straight alpha.
struct Rgba {
  std::uint8_t r, g, b, a;
  bool operator==(const Rgba&) const = default;
};

/// Rows from the top down, without padding.
class Pixels {
 public:
  enum class Layout { rgba, grey, indexed };

  /// All zero. Throws if the size is 0 or past the limits.
  Pixels(std::uint64_t width, std::uint64_t height, Layout layout = Layout::rgba);

  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }
  Layout layout() const { return layout_; }
  std::size_t count() const { return std::size_t{width_} * height_; }

  /// Four bytes a pixel for Layout::rgba, otherwise one.
  std::span<std::uint8_t> bytes() { return bytes_; }
  Bytes bytes() const { return bytes_; }
  /// The same memory as colours, for Layout::rgba.
  std::span<Rgba> colors() { return {reinterpret_cast<Rgba*>(bytes_.data()), bytes_.size() / 4}; }
  std::span<const Rgba> colors() const { return {reinterpret_cast<const Rgba*>(bytes_.data()), bytes_.size() / 4}; }

  /// For Layout::indexed, at most 256 colours. An index past the end is transparent black.
  std::vector<Rgba> palette;

 private:
  std::uint32_t width_;
  std::uint32_t height_;
  Layout layout_;
  Buffer bytes_;
};

/// An image file that can be passed on as it is.
struct ImageFile {
  /// DDS stands for a pixel format that ripkit cannot decode. It is handed over, and no material may use it.
  enum class Type { png, jpeg, dds };

  Type type;
  Blob bytes;
};

using Picture = std::variant<Pixels, ImageFile>;

class ImageStore;

/// Where a picture is stored. `--to dds` and `pack` rest on it.
struct ImageOrigin {
  /// Null for a picture that ripkit has made, or cannot put back.
  std::shared_ptr<const ImageStore> store;
  /// Which of the store's pictures it is, and which mip level of that.
  std::size_t record = 0;
  std::size_t level = 0;
};

/// A picture that is decoded only when needed, so that pictures are worked on in parallel and few are in memory.
struct Image {
  /// Without an extension. Exporters make it legal and unique.
  std::string name;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// Runs after the parser has returned, on any thread, perhaps more than once: it must own all that it uses.
  std::function<Picture()> load;
  /// Images with the same non-empty identity are the same picture, which a run then encodes once.
  std::string identity;
  ImageOrigin origin;
};

}  // namespace ripkit
