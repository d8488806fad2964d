// Yaz0, Nintendo's variety of LZ77.
#pragma once

#include "ripkit/source.hpp"

namespace ripkit::zelda {

bool is_yaz0(Bytes bytes);

/// What the header declares.
std::uint64_t unpacked_size_of_yaz0(Bytes head);
/// Throws if the stream is damaged.
Blob unpack_yaz0(Bytes packed);

/// The content of a file that may or may not be packed.
Blob read_plain(const Source& file);
/// The same in memory, under the path that it has once its compression is off.
Source plain_source(const Source& file);
/// Its first `size` bytes, or all if there are fewer. Reads and unpacks no more than that takes.
Blob read_plain_head(const Source& file, std::size_t size);

}  // namespace ripkit::zelda
