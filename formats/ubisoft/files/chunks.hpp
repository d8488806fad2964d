#pragma once

#include <optional>

#include "base/reader.hpp"

// The HSEM container, which holds models and .xbm materials.
namespace ripkit::ubisoft {

struct Chunk {
  /// As a PC file spells it: a word backwards.
  std::string tag;
  Reader payload;
};

/// Every chunk with its sub-chunks, in file order. PS3 files give big-endian readers.
std::vector<Chunk> read_chunks(Bytes bytes, Outline outline = {});

std::optional<Reader> find_chunk(const std::vector<Chunk>& chunks, std::string_view tag);
Reader require_chunk(const std::vector<Chunk>& chunks, std::string_view tag);

/// A length, the text, and a NUL that the length does not count.
std::string_view read_string(Reader& payload, std::string_view field);

}  // namespace ripkit::ubisoft
