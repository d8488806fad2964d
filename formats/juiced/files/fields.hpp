// The fields that Juiced's binary files have in common.
#pragma once

#include <array>

#include "base/reader.hpp"

namespace ripkit::juiced {

inline constexpr std::size_t name_size = 32;
inline constexpr std::size_t bounds_size = 44;
inline constexpr std::size_t matrix_size = 64;

inline Reader reader_of(const Blob& bytes, Outline outline = {}) {
  return Reader(bytes.bytes(), std::endian::little, outline);
}

inline std::string read_name(Reader& file, std::string_view field) { return std::string(file.text(name_size, field)); }

/// Four rows, for column vectors: the translation is m3, m7 and m11.
using StoredMatrix = std::array<glm::vec4, 4>;

inline StoredMatrix read_matrix(Reader& file) {
  return {file.vec4("matrix row 0"), file.vec4("matrix row 1"), file.vec4("matrix row 2"), file.vec4("matrix row 3")};
}

/// Reads records with `read(outline)`. Errors and the outline call each by `noun` and its number.
template <typename Read>
auto read_each(Reader& file, std::uint32_t count, std::string_view noun, Outline outline, const Read& read) {
  std::vector<decltype(read(outline))> records;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::string label = fmt::format("{} {}", noun, i);
    const Outline entry = outline.child(label);
    file.describe_in(entry);
    records.push_back(within(label, [&] { return read(entry); }));
  }
  file.describe_in(outline);
  return records;
}

}  // namespace ripkit::juiced
