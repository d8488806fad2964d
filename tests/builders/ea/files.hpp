#pragma once

#include "builders/writer.hpp"
#include "ripkit/image.hpp"

namespace ripkit::build::ea {

/// An image, a palette or an attachment.
struct Record {
  std::uint8_t type;
  /// Both 0 for an attachment, which has the short header.
  unsigned width = 0;
  unsigned height = 0;
  Buffer payload;
  unsigned extra_levels = 0;
  bool swizzled = false;
};

struct Entry {
  std::string name;
  std::vector<Record> records;
};

Record long_name(std::string_view name);
Record text(std::string_view words);
/// The same record, with its payload in RefPack.
Record packed(Record record);

/// The records one after another, each linked to the next.
Buffer chain_of(const std::vector<Record>& records, std::string_view magic = "SHPI");
/// In the style and byte order that `magic` calls for. `filler` follows the directory.
Buffer archive_of(const std::vector<Entry>& entries, std::string_view magic = "SHPI",
                  std::string_view exporter = "GIMX", const Buffer& filler = {});
Buffer font_of(std::string_view magic, const std::vector<Record>& records);

/// `method` is the first byte of the header, its flags included.
Buffer compress(std::uint8_t method, Bytes data);

using Members = std::vector<std::pair<std::string, Buffer>>;

/// `magic` may be the two bytes C0 FB. Directory entries are padded to `entry_size`.
Buffer big_of(const Members& members, std::string_view magic = "BIGF", std::size_t entry_size = 0);
Buffer wwww_of(const std::vector<Buffer>& members);
Buffer crp_of(const std::vector<Buffer>& archives);

struct Resource {
  std::uint32_t instance;
  Buffer bytes;
  bool compressed = false;
  std::uint32_t type = 0x7AB50E44;
};

Buffer dbpf_of(const std::vector<Resource>& resources);

/// 0, 1, 2 and so on, as a payload.
Buffer counting(std::size_t size);

}  // namespace ripkit::build::ea
