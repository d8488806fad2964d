#include "zelda/files/room_shape.hpp"

#include <utility>

#include "codec/image_file.hpp"
#include "hardware/n64/texels.hpp"
#include "model/pixels.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::zelda {
namespace {

enum class ShapeType : std::uint8_t { plain, prerendered, cullable, none };

void read_entries(Reader entries, std::size_t entry_size, RoomShape& shape) {
  while (!entries.at_end()) {
    // A longer entry starts with a sphere, which only serves culling.
    entries.skip(entry_size - 8);
    for (std::vector<Address>& lists : shape.passes) {
      if (const Address list = entries.u32(); list != 0) {
        lists.push_back(list);
      }
    }
  }
}

/// Its length is not stored, and a thumbnail in its header may hold an earlier end marker.
Bytes whole_jpeg(Reader file) {
  constexpr std::uint16_t start_of_scan = 0xFFDA;
  Reader segments = file;
  segments.skip(2);
  for (std::uint16_t marker = 0; marker != start_of_scan;) {
    marker = segments.u16("JPEG marker");
    segments.skip(std::max(segments.u16("JPEG segment length") - 2, 0), "JPEG segment");
  }
  const std::size_t end = chars_of(segments.rest()).find("\xFF\xD9");
  if (end == std::string_view::npos) {
    segments.reject(Code::truncated, "the JPEG has no end");
  }
  return file.bytes(segments.position() - file.position() + end + 2);
}

Image read_picture(const File& room, Reader fields, std::string name, Diagnostics& diagnostics) {
  constexpr std::uint16_t ia16_palette = 0xC000;
  Reader data = room.at(fields.u32("image address"), "the picture");
  fields.skip(4);
  const Address palette = fields.u32("palette address");
  if (starts_with(data.rest(), "\xFF\xD8\xFF")) {
    Image image = open_image(Source(name, room.blob.share(whole_jpeg(data)))).image;
    return {std::move(name), image.width, image.height, std::move(image.load)};
  }

  n64::TexelLayout layout{.width = fields.u16("width"), .height = fields.u16("height")};
  layout.format = {fields.u8("format"), fields.u8("texel size")};
  if (!layout.format.exists()) {
    fields.reject(Code::malformed, "there is no texel format {}", layout.format.name());
  }
  check_image_size(layout.width, layout.height);
  layout.stride = layout.format.bytes_for(layout.width);
  if (layout.format.kind == n64::TexelFormat::color_index) {
    layout.grey_palette = fields.u16("palette mode") == ia16_palette;
    const Bytes colors = room.records(palette, fields.u16("palette size"), 2, "the palette").rest();
    layout.palette.assign_range(colors);
    layout.palette.resize(512);
  }
  const Blob texels = room.blob.share(data.records(layout.height, layout.stride, "the picture").rest());
  warn_unconfirmed(diagnostics, "how ripkit reads raw backgrounds");
  return {std::move(name), layout.width, layout.height,
          [layout, texels] { return n64::decode_texels(layout, texels.bytes()); }};
}

std::vector<Background> read_backgrounds(const File& room, Reader header, bool several, Diagnostics& diagnostics) {
  if (!several) {
    return {{read_picture(room, header, room.label + "_background", diagnostics)}};
  }
  constexpr std::size_t record_size = 28;
  const std::size_t count = header.u8("backgrounds");
  header.skip(3);
  Reader records = room.records(header.u32("background list address"), count, record_size, "backgrounds");
  std::vector<Background> backgrounds;
  for (std::size_t i = 0; i < count; ++i) {
    const Reader record = records.take(record_size);
    backgrounds.push_back(
        {read_picture(room, record.at(4), fmt::format("{}_background_{}", room.label, i), diagnostics),
         record.at(2).u8()});
  }
  warn_unconfirmed(diagnostics, "how ripkit reads rooms with several backgrounds");
  return backgrounds;
}

}  // namespace

RoomShape read_room_shape(const File& room, Address address, Diagnostics& diagnostics, Outline outline) {
  Reader header = room.at(address, "the mesh header");
  header.describe_in(outline);
  const auto type = static_cast<ShapeType>(header.u8("mesh type"));
  if (type > ShapeType::none) {
    header.reject(Code::malformed, "expected a mesh type from 0 to 3, found {}", std::to_underlying(type));
  }
  outline.set("type", std::to_underlying(type));
  RoomShape shape;
  if (type == ShapeType::none) {
    warn_unconfirmed(diagnostics, "how ripkit reads mesh type 3");
    return shape;
  }
  const std::size_t count = header.u8("entries");
  header.skip(2);
  const Address entries = header.u32("entry list address");
  const std::size_t entry_size = type == ShapeType::cullable ? 16 : 8;
  read_entries(room.records(entries, type == ShapeType::prerendered ? 1 : count, entry_size, "mesh entries"),
               entry_size, shape);
  outline.set("opaque lists", shape.passes[0].size());
  outline.set("translucent lists", shape.passes[1].size());
  if (type == ShapeType::prerendered) {
    try {
      shape.backgrounds = read_backgrounds(room, header, count == 2, diagnostics);
    } catch (const Error& error) {
      if (error.code() == Code::truncated) {
        throw;
      }
      diagnostics.warn(error.code(), fmt::format("backgrounds left out: {}", error.what()));
    }
    outline.set("backgrounds", shape.backgrounds.size());
  }
  return shape;
}

}  // namespace ripkit::zelda
