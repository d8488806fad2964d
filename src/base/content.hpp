#pragma once

#include "base/reader.hpp"

// For telling what a file is, where a magic number does not.
namespace ripkit {

constexpr bool is_blank(unsigned char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Whether `head` starts a text file, in an 8-bit encoding or in UTF-16.
bool looks_like_text(Bytes head);

/// The metadata that macOS leaves beside a file on other file systems and in zips. It bears that file's extension.
inline bool is_apple_double(Bytes head) { return starts_with(head, {"\0\5\x16\7", 4}); }

/// Throws unless `file` has been read to its last byte.
void require_end(const Reader& file);

}  // namespace ripkit
