#pragma once

#include "base/reader.hpp"
#include "ripkit/format.hpp"

namespace ripkit::ea {

/// Whether `head` starts with the signature of RefPack, Huffman or byte-pair compression.
bool is_compressed(Bytes head);

/// Whether it starts with one of the RefPack headers that real files have: 10 FB or 50 FB.
bool has_refpack_magic(Bytes head);

/// What the header of a compressed stream declares. Throws if it is not one.
std::uint64_t unpacked_size(Reader stream);

/// A whole stream, from its header on. Throws if that declares more than `limit` bytes.
Blob unpack(Reader stream, std::uint64_t limit, Outline outline = {});

/// Whether `head` is the start of a RefPack stream whose output begins with `magic`.
bool unpacks_to(Bytes head, std::string_view magic);

Match probe_compressed(const Probe& file);
Blob unpack_input(const ReadContext& context);
/// Always as RefPack, unless nothing was edited.
Blob repack_input(const RepackContext& context);

}  // namespace ripkit::ea
