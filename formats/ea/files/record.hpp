#pragma once

#include <bit>
#include <glm/vec2.hpp>

#include "ripkit/outline.hpp"
#include "ripkit/source.hpp"

namespace ripkit::ea {

enum class Platform { pc, ps1, ps2, psp, xbox, gamecube, gba };

/// The bytes that records lie in, and how they are written.
struct RecordFile {
  Source source;
  Platform platform = Platform::pc;
  bool new_style = false;
  std::endian order = std::endian::little;
};

namespace attachment {
inline constexpr std::uint8_t metal_bin = 0x69;
inline constexpr std::uint8_t text = 0x6F;
inline constexpr std::uint8_t long_name = 0x70;
inline constexpr std::uint8_t hot_spots = 0x7C;
}  // namespace attachment

constexpr bool is_palette(std::uint8_t type) { return type >= 0x20 && type < 0x40; }

constexpr bool is_attachment(std::uint8_t type) {
  return type == attachment::metal_bin || type == attachment::text || type == attachment::long_name ||
         type == attachment::hot_spots;
}

/// The header of an image, a palette or an attachment, in either style.
struct ShapeRecord {
  std::shared_ptr<const RecordFile> file;
  std::uint64_t offset = 0;
  /// Less the bit that marks it as packed.
  std::uint8_t type = 0;
  bool packed = false;
  /// To the next record of the entry; 0 if there is none.
  std::int64_t link = 0;

  std::uint64_t payload_offset = 0;
  /// Where the next record starts, or else the end of the entry.
  std::uint64_t end = 0;
  std::uint64_t entry_end = 0;

  /// For a palette, the number of colours.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  glm::ivec2 pivot{0};
  glm::ivec2 position{0};
  unsigned extra_levels = 0;
  bool swizzled = false;
  bool transposed = false;

  /// For the first record of an entry.
  bool is_image() const { return !is_palette(type) && !is_attachment(type); }
};

/// A record that heads an entry is taken for an image, unless it is a palette or a known attachment.
enum class RecordRole { head, follower };

ShapeRecord read_record(std::shared_ptr<const RecordFile> file, std::uint64_t offset, std::uint64_t entry_end,
                        RecordRole role, Outline outline = {});

/// The size of the payload, unpacked, with any filler that follows it.
std::uint64_t payload_size(const ShapeRecord& record);
/// Throws unless the payload has `size` bytes for `what`.
void require_payload(const ShapeRecord& record, std::uint64_t size, std::string_view what);
/// Its first `size` bytes, unpacked.
Blob read_payload(const ShapeRecord& record, std::uint64_t size, std::string_view what);

/// The content of a text or long name attachment.
std::string text_of(const ShapeRecord& record);
/// An attachment of any type, for `dump`.
Value describe_attachment(const ShapeRecord& record);

}  // namespace ripkit::ea
