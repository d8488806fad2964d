#pragma once

#include "codec/deflate.hpp"
#include "ubisoft/files/fields.hpp"

namespace ripkit::ubisoft {

/// Text with the checksum that is stored in front of it.
struct HashedName {
  std::uint32_t hash = 0;
  std::string_view text;

  bool matches_hash() const { return hash == crc32(bytes_of(text)); }
};

/// The files of Watch Dogs, in which every number is aligned to its own size, counted from the start of the file.
class Stream {
 public:
  explicit Stream(const Reader& file) : file_(file) {}

  /// For fields that follow one another without padding.
  Reader& aligned(std::size_t alignment) {
    file_.align(alignment);
    return file_;
  }

  std::uint8_t u8(std::string_view field = {}) { return file_.u8(field); }
  std::uint16_t u16(std::string_view field = {}) { return aligned(2).u16(field); }
  std::uint32_t u32(std::string_view field = {}) { return aligned(4).u32(field); }
  float f32(std::string_view field = {}) { return aligned(4).f32(field); }
  std::uint32_t count(std::size_t item_size, std::string_view field) { return aligned(4).count(item_size, field); }
  void skip_words(std::uint64_t count, std::string_view what) { aligned(4).records(count, 4, what); }
  /// A u32 size and that many bytes.
  Reader block(std::string_view what) { return file_.take(u32(), what); }
  std::string_view string(std::string_view field) { return read_counted_text(aligned(4), field); }
  HashedName name(std::string_view field) { return {u32(), string(field)}; }

  Reader& reader() { return file_; }

 private:
  Reader file_;
};

}  // namespace ripkit::ubisoft
