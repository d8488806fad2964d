#include "ea/files/record.hpp"

#include "base/text.hpp"
#include "ea/files/compression.hpp"
#include "ea/files/window.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

int sign_extended(std::uint32_t word, unsigned bit_count) {
  return static_cast<std::int32_t>(word << (32 - bit_count)) >> (32 - bit_count);
}

void read_old_header(Reader& header, ShapeRecord& record, bool has_size) {
  record.link = sign_extended(header.u24("link"), 24);
  record.payload_offset = header.offset();
  if (!has_size) {
    return;
  }
  record.width = header.u16("width");
  record.height = header.u16("height");
  record.pivot = header.vector<2, std::int16_t>("pivot");
  const std::uint16_t x = header.u16("x and flags");
  const std::uint16_t y = header.u16("y and mip levels");
  record.position = {sign_extended(x, 12), sign_extended(y, 12)};
  record.extra_levels = bits(y, 12, 4);
  record.payload_offset = header.offset();
  // On the PC, a negative x spills into the flags.
  if (record.file->platform != Platform::pc) {
    record.swizzled = bits(x, 13, 1) != 0;
    record.transposed = bits(x, 14, 1) != 0;
    if (bits(x, 12, 1) != 0 && !is_palette(record.type)) {
      record.payload_offset = record.offset + header.u32("pixel offset");
    }
  }
}

void read_new_header(Reader& header, ShapeRecord& record, bool has_size) {
  const std::uint32_t flags = header.u24("flags");
  record.packed |= bits(flags, 1, 1) != 0;
  record.swizzled = bits(flags, 14, 1) != 0;
  record.extra_levels = bits(flags, 20, 4);
  record.link = header.u32("link");
  const std::uint32_t payload_offset = header.u32("payload offset");
  header.u32("payload size");
  if (has_size) {
    record.position = header.vector<2, std::int32_t>("position");
    record.width = header.u32("width");
    record.height = header.u32("height");
  }
  record.payload_offset = payload_offset == 0 ? header.offset() : record.offset + payload_offset;
}

std::uint64_t bytes_before(std::uint64_t end, const ShapeRecord& record) {
  return end - std::min(end, record.payload_offset);
}

/// The start of a payload as it is stored.
Blob read_stored(const ShapeRecord& record, std::uint64_t end, std::uint64_t most) {
  const std::uint64_t size = std::min(bytes_before(end, record), most);
  return size == 0 ? Blob() : record.file->source.read(record.payload_offset, size);
}

Reader reader_over(const Blob& payload, const ShapeRecord& record) {
  return Reader(payload.bytes(), record.file->order, {}, record.payload_offset);
}

Array hot_spots_of(const ShapeRecord& record) {
  const Blob payload = read_stored(record, record.end, SourceWindow::reach);
  Reader spots = reader_over(payload, record);
  Array points;
  for (std::uint32_t left = spots.remaining() >= 4 ? spots.u32() : 0; left > 0 && spots.remaining() >= 8; --left) {
    points.emplace_back(spots.vector<2, std::int32_t>());
  }
  return points;
}

}  // namespace

ShapeRecord read_record(std::shared_ptr<const RecordFile> file, std::uint64_t offset, std::uint64_t entry_end,
                        RecordRole role, Outline outline) {
  if (offset >= file->source.size()) {
    fail(Code::truncated, "offset {:#x}: expected a record, but the data ends at {:#x}", offset, file->source.size());
  }
  ShapeRecord record{.file = std::move(file), .offset = offset, .entry_end = entry_end};
  SourceWindow window(record.file->source, offset, record.file->order, outline);
  Reader& header = window.next();
  const std::uint8_t type = header.u8("type");
  record.type = type & 0x7FU;
  record.packed = type != record.type;
  const bool has_size = is_palette(record.type) || (role == RecordRole::head && record.is_image());
  (record.file->new_style ? read_new_header : read_old_header)(header, record, has_size);
  record.end = record.link > 0 ? std::min(offset + record.link, entry_end) : entry_end;
  return record;
}

std::uint64_t payload_size(const ShapeRecord& record) {
  if (!record.packed) {
    return bytes_before(record.end, record);
  }
  const Blob header = read_stored(record, record.entry_end, 16);
  return unpacked_size(reader_over(header, record));
}

void require_payload(const ShapeRecord& record, std::uint64_t size, std::string_view what) {
  const std::uint64_t held = record.packed ? payload_size(record) : bytes_before(record.entry_end, record);
  if (held < size) {
    fail(Code::truncated, "offset {:#x}: expected {} bytes of {}, but the entry holds only {}", record.payload_offset,
         size, what, held);
  }
}

Blob read_payload(const ShapeRecord& record, std::uint64_t size, std::string_view what) {
  require_payload(record, size, what);
  if (!record.packed) {
    return read_stored(record, record.entry_end, size);
  }
  // There may be smaller levels and some filler after what is wanted, but nothing out of proportion to it.
  const std::uint64_t limit = std::min(4 * size + 65536, limits::unpacked_bytes);
  const Blob stream = read_stored(record, record.entry_end, limits::file_bytes);
  const Blob payload = unpack(reader_over(stream, record), limit);
  return payload.share(Reader(payload.bytes()).bytes(size, what));
}

std::string text_of(const ShapeRecord& record) {
  const Blob payload = read_stored(record, record.end, SourceWindow::reach);
  Reader text = reader_over(payload, record);
  const bool counted = record.type == attachment::text && !record.file->new_style && text.remaining() >= 4;
  const std::size_t length = counted ? text.u32() : text.remaining();
  return std::string(trim(text.text(std::min(length, text.remaining()))));
}

Value describe_attachment(const ShapeRecord& record) {
  switch (record.type) {
    case attachment::text:
      return Object{{"text", text_of(record)}};
    case attachment::long_name:
      return Object{{"long name", text_of(record)}};
    case attachment::hot_spots:
      return Object{{"hot spots", hot_spots_of(record)}};
    case attachment::metal_bin:
      return Object{{"metal bin", record.end - record.offset}};
    default:
      return Object{{fmt::format("type {:02X}", record.type), record.end - record.offset}};
  }
}

}  // namespace ripkit::ea
