// stb_image takes a JPEG's structure on trust: it leaves blank what no scan covers, and runs any number of scans.
#include "codec/jpeg_file.hpp"

#include <bitset>
#include <glm/common.hpp>

#include "base/reader.hpp"
#include "codec/stb_image.hpp"
#include "model/pixels.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

namespace jpeg_marker {
constexpr std::uint8_t baseline_frame = 0xC0;
constexpr std::uint8_t progressive_frame = 0xC2;
constexpr std::uint8_t huffman_tables = 0xC4;
constexpr std::uint8_t last_frame = 0xCF;
constexpr std::uint8_t first_restart = 0xD0;
constexpr std::uint8_t start_of_image = 0xD8;
constexpr std::uint8_t end_of_image = 0xD9;
constexpr std::uint8_t start_of_scan = 0xDA;
constexpr std::uint8_t quantisation_tables = 0xDB;
constexpr std::uint8_t restart_interval = 0xDD;
}  // namespace jpeg_marker

/// Moves to the next marker that starts a segment or ends the image, and counts the restart markers on the way.
std::uint64_t skip_coded_data(Reader& file) {
  using namespace jpeg_marker;
  for (std::uint64_t restarts = 0;; file.skip(1)) {
    file.skip(std::min(chars_of(file.rest()).find('\xFF'), file.remaining()));
    if (file.remaining() < 2) {
      fail(Code::truncated, "the JPEG ends at {:#x}, before its end marker", file.size());
    }
    const std::uint8_t marker = file.rest()[1];
    if (marker >= first_restart && marker < start_of_image) {
      ++restarts;
    } else if (marker > 1 && marker != 0xFF && marker != start_of_image) {
      return restarts;
    }
  }
}

class JpegChecker {
 public:
  glm::uvec2 check(Reader file) {
    using namespace jpeg_marker;
    for (;;) {
      skip_coded_data(file);
      const std::uint32_t marker = bits(file.u16(), 0, 8);
      if (marker == end_of_image) {
        break;
      }
      Reader segment = file.take(std::max<unsigned>(file.u16("JPEG segment size"), 2) - 2, "JPEG segment");
      if (marker == huffman_tables) {
        read_huffman_tables(segment);
      } else if (marker == quantisation_tables) {
        read_quantisation_tables(segment);
      } else if (marker == restart_interval) {
        restart_interval_ = segment.u16("JPEG restart interval");
      } else if (marker == start_of_scan) {
        read_scan(segment, file);
      } else if (marker >= baseline_frame && marker <= last_frame) {
        read_frame(marker, segment);
      }
    }
    if (components_.empty() || std::ranges::any_of(components_, [](const Component& c) { return !c.lowest_bit[0]; })) {
      fail(Code::malformed, "the JPEG lacks a scan for one of its components");
    }
    return size_;
  }

 private:
  struct Component {
    std::uint8_t id;
    glm::uvec2 sampling;
    std::uint8_t quantisation_table;
    /// For each coefficient, how far down the scans have come.
    std::array<std::optional<std::uint32_t>, 64> lowest_bit;
  };

  struct Band {
    std::uint32_t first, last, previous_bit, bit;
  };

  /// stb_image before 2.28 writes past a table that declares more than 256 codes.
  void read_huffman_tables(Reader segment) {
    while (!segment.at_end()) {
      const Bytes table = segment.bytes(17, "JPEG Huffman table");
      const unsigned codes = std::ranges::fold_left(table.subspan(1), 0U, std::plus());
      if (codes > 256) {
        segment.reject(Code::malformed, "a JPEG Huffman table has {} codes, expected at most 256", codes);
      }
      segment.skip(codes, "JPEG Huffman codes");
      huffman_tables_.set(table.front());
    }
  }

  void read_quantisation_tables(Reader segment) {
    while (!segment.at_end()) {
      const std::uint8_t kind = segment.u8();
      segment.skip(bits(kind, 4, 4) == 0 ? 64 : 128, "JPEG quantisation table");
      quantisation_tables_.set(bits(kind, 0, 4));
    }
  }

  void read_frame(std::uint32_t marker, Reader segment) {
    if (marker > jpeg_marker::progressive_frame || segment.u8("JPEG precision") != 8 || !components_.empty()) {
      segment.reject(Code::unsupported, "expected one 8-bit JPEG frame, baseline or progressive, with Huffman codes");
    }
    progressive_ = marker == jpeg_marker::progressive_frame;
    size_.y = segment.u16("height");
    size_.x = segment.u16("width");
    check_image_size(size_.x, size_.y);
    for (unsigned left = segment.u8("JPEG component count"); left > 0; --left) {
      const Bytes fields = segment.bytes(3, "JPEG component");
      components_.push_back({fields[0], glm::uvec2(bits(fields[1], 4, 4), bits(fields[1], 0, 4)), fields[2]});
      most_sampling_ = glm::max(most_sampling_, components_.back().sampling);
    }
  }

  void read_scan(Reader segment, Reader& file) {
    check_limit(++scans_, limits::jpeg_scans, "scans in one JPEG");
    const std::size_t count = segment.u8("JPEG component count");
    Reader selectors = segment.take(2 * count, "JPEG scan components");
    const Bytes fields = segment.bytes(3, "JPEG scan parameters");
    const Band band =
        progressive_ ? Band{fields[0], fields[1], bits(fields[2], 4, 4), bits(fields[2], 0, 4)} : Band{0, 63, 0, 0};
    // A unit of a scan is one block of a lone component, or else the blocks of all for one area.
    glm::uvec2 sampling(1);
    while (!selectors.at_end()) {
      const auto component = std::ranges::find(components_, selectors.u8(), &Component::id);
      if (component == components_.end() || !has_tables(*component, selectors.u8(), band)) {
        selectors.reject(Code::malformed, "a JPEG scan uses a component or a table that is not defined");
      }
      if (!advance(*component, band)) {
        segment.reject(Code::malformed, "JPEG scan {} repeats another, or comes out of order", scans_);
      }
      sampling = count == 1 ? component->sampling : sampling;
    }
    const glm::uvec2 grid = (size_ * sampling + 8U * most_sampling_ - 1U) / (8U * most_sampling_);
    const std::uint64_t units = std::max<std::uint64_t>(std::uint64_t{grid.x} * grid.y, 1);
    const std::size_t start = file.position();
    const std::uint64_t restarts = skip_coded_data(file);
    // The first coefficient of a block takes at least a bit.
    if ((band.first == 0 && 8 * (file.position() - start) < units) ||
        (restart_interval_ > 0 && restarts < (units - 1) / restart_interval_)) {
      fail(Code::truncated, "offset {:#x}: JPEG scan {} ends before its last block", file.offset(), scans_);
    }
  }

  bool has_tables(const Component& component, std::uint8_t tables, const Band& band) const {
    constexpr unsigned ac_class = 0x10;
    const bool needs_dc = band.first == 0 && band.previous_bit == 0;
    return quantisation_tables_[component.quantisation_table] && (!needs_dc || huffman_tables_[bits(tables, 4, 4)]) &&
           (band.last == 0 || huffman_tables_[ac_class | bits(tables, 0, 4)]);
  }

  /// Each bit of a coefficient comes once, from the top down. That bounds the work for a block.
  static bool advance(Component& component, const Band& band) {
    if (band.first > band.last || band.last > 63 || (band.first > 0 && !component.lowest_bit[0])) {
      return false;
    }
    for (auto& lowest : std::span(component.lowest_bit).subspan(band.first, band.last - band.first + 1)) {
      if (lowest ? band.previous_bit != *lowest || band.bit + 1 != *lowest : band.previous_bit != 0) {
        return false;
      }
      lowest = band.bit;
    }
    return true;
  }

  glm::uvec2 size_{0};
  glm::uvec2 most_sampling_{1};
  bool progressive_ = false;
  std::vector<Component> components_;
  std::bitset<256> huffman_tables_;
  std::bitset<256> quantisation_tables_;
  std::uint32_t restart_interval_ = 0;
  std::uint64_t scans_ = 0;
};

}  // namespace

glm::uvec2 check_jpeg(Bytes file) { return JpegChecker().check(Reader(file, std::endian::big)); }

Pixels decode_jpeg(Bytes file) {
  check_jpeg(file);
  std::optional<Pixels> pixels = stb::decode(file);
  if (!pixels) {
    fail(Code::malformed, "the image data is damaged");
  }
  return std::move(*pixels);
}

}  // namespace ripkit
