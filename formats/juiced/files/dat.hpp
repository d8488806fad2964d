// DAT: an archive that stands in for the folder of the same name. It stores hashes, not names.
#pragma once

#include "base/reader.hpp"
#include "ripkit/source.hpp"

namespace ripkit::juiced {

/// Of a path inside an archive, in any letter case and with either slash.
std::uint32_t name_hash(std::string_view path);

class Dat {
 public:
  struct Entry {
    static constexpr std::size_t stored_size = 20;

    std::uint32_t hash;
    std::uint32_t offset;
    std::uint32_t chunk_count;
    /// 0 if the entry is stored plainly.
    std::uint32_t packed_size;
    std::uint32_t size;

    static Entry read(Reader& table);
  };

  /// Reads only the table.
  explicit Dat(Source source, Outline outline = {});

  const Source& source() const { return source_; }
  /// Sorted by hash.
  const std::vector<Entry>& entries() const { return entries_; }
  /// Null if there is none.
  const Entry* find(std::string_view path) const;
  /// The entry is unpacked when it is first read.
  Source open(const Entry& entry, std::string_view path) const;

 private:
  Source source_;
  std::vector<Entry> entries_;
};

}  // namespace ripkit::juiced
