#pragma once

#include "base/reader.hpp"

// For telling what a file is, where a magic number does not.
namespace ripkit {

constexpr bool is_blank(unsigned char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Whether `head` starts a text file, in an 8-bit encoding or in UTF-16.
bool looks_like_text(Bytes head);

/// Throws unless `file` has been read to its last byte.
void require_end(const Reader& file);

}  // namespace ripkit
