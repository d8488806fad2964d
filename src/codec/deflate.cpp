#include "codec/deflate.hpp"

#include <libdeflate.h>
#include <zlib.h>

#ifdef RIPKIT_HAS_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <stdexcept>

#include "base/parallel.hpp"
#include "base/total_size.hpp"

namespace ripkit {
namespace {

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
  if (pointer == nullptr) {
    throw std::bad_alloc();
  }
  return {pointer, release};
}

/// Runs `fill` on room for the deflated `data`, and keeps as many bytes as that returns.
Buffer deflated(Bytes data, const auto& fill) {
  // Not zeroed: most of it is never touched.
  const std::size_t bound = libdeflate_zlib_compress_bound(nullptr, data.size()) + 1024;
  const auto room = std::make_unique_for_overwrite<std::uint8_t[]>(bound);
  return {room.get(), room.get() + fill(std::span(room.get(), bound))};
}

template <int Level>
Buffer compress_with_libdeflate(Bytes data) {
  thread_local const auto compressor = owned(libdeflate_alloc_compressor(Level), libdeflate_free_compressor);
  return deflated(data, [&](std::span<std::uint8_t> room) {
    const std::size_t size =
        libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), room.data(), room.size());
    if (size == 0) {
      throw std::logic_error("deflate went past its own bound");
    }
    return size;
  });
}

#ifdef RIPKIT_HAS_ISAL
/// Whole deflate blocks, which may refer to `history`. Empty for noise that ISA-L makes longer than there is room for.
Buffer deflate_slice(Bytes history, Bytes data, bool is_last) {
  thread_local const auto workspace = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  thread_local const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  return deflated(data, [&](std::span<std::uint8_t> room) -> std::size_t {
    isal_deflate_init(stream.get());
    stream->level = 1;
    stream->level_buf = workspace.get();
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->end_of_stream = is_last ? 1 : 0;
    stream->flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    stream->next_in = const_cast<std::uint8_t*>(data.data());
    stream->avail_in = static_cast<std::uint32_t>(data.size());
    stream->next_out = room.data();
    stream->avail_out = static_cast<std::uint32_t>(room.size());
    isal_deflate_set_dict(stream.get(), const_cast<std::uint8_t*>(history.data()),
                          static_cast<std::uint32_t>(history.size()));
    const bool done = isal_deflate(stream.get()) == COMP_OK && stream->avail_in == 0 &&
                      stream->internal_state.state == (is_last ? ZSTATE_END : ZSTATE_NEW_HDR);
    return done ? room.size() - stream->avail_out : 0;
  });
}

/// In slices, so that threads can share a large image.
///
/// ISA-L hashes its own address into a stream that has no history, so its bytes would differ from run to run.
/// The first byte therefore goes in a stored block, and is the history for the first slice.
Buffer compress_fastest(Bytes data) {
  if (data.size() < 2) {
    return compress_with_libdeflate<1>(data);
  }
  constexpr std::size_t least_slice = 256 * 1024;
  constexpr std::size_t history = 8 * 1024;
  std::vector<Buffer> slices(std::max<std::size_t>(data.size() / least_slice, 1));
  parallel_for(slices.size(), [&](std::size_t i) {
    const bool is_last = i + 1 == slices.size();
    const Bytes before = data.first(std::max<std::size_t>(i * least_slice, 1));
    const Bytes slice = data.first(is_last ? data.size() : (i + 1) * least_slice).subspan(before.size());
    slices[i] = deflate_slice(before.last(std::min(before.size(), history)), slice, is_last);
  });
  if (std::ranges::any_of(slices, &Buffer::empty)) {
    return compress_with_libdeflate<1>(data);
  }
  const auto checksum = std::bit_cast<std::array<std::uint8_t, 4>>(isal_adler32(1, data.data(), data.size()));
  Buffer stream{0x78, 0x01, 0, 1, 0, 0xFE, 0xFF, data[0]};
  stream.reserve(stream.size() + total_size(slices) + checksum.size());
  for (const Buffer& slice : slices) {
    stream.append_range(slice);
  }
  stream.insert(stream.end(), checksum.rbegin(), checksum.rend());
  return stream;
}
#else
Buffer compress_fastest(Bytes data) { return compress_with_libdeflate<1>(data); }
#endif

std::optional<std::size_t> decompress_with(decltype(libdeflate_zlib_decompress) decompress, Bytes stream,
                                           std::span<std::uint8_t> output) {
  thread_local const auto decompressor = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::size_t size = 0;
  const libdeflate_result result =
      decompress(decompressor.get(), stream.data(), stream.size(), output.data(), output.size(), &size);
  return result == LIBDEFLATE_SUCCESS ? std::optional(size) : std::nullopt;
}

}  // namespace

Buffer zlib_compress(Bytes data, Effort effort) {
  return effort == Effort::fastest ? compress_fastest(data)
         : effort == Effort::trial ? compress_with_libdeflate<3>(data)
                                   : compress_with_libdeflate<9>(data);
}

std::optional<std::size_t> zlib_decompress(Bytes stream, std::span<std::uint8_t> output) {
  return decompress_with(libdeflate_zlib_decompress, stream, output);
}

std::optional<std::size_t> inflate_raw(Bytes stream, std::span<std::uint8_t> output) {
  return decompress_with(libdeflate_deflate_decompress, stream, output);
}

// With zlib, because libdeflate cannot stop early.
bool inflate_start(Bytes start, std::span<std::uint8_t> output) {
  z_stream stream{.next_in = const_cast<std::uint8_t*>(start.data()),
                  .avail_in = static_cast<uInt>(start.size()),
                  .next_out = output.data(),
                  .avail_out = static_cast<uInt>(output.size())};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
    throw std::bad_alloc();
  }
  inflate(&stream, Z_SYNC_FLUSH);
  inflateEnd(&stream);
  return stream.avail_out == 0;
}

std::uint32_t crc32(Bytes data) { return libdeflate_crc32(0, data.data(), data.size()); }

}  // namespace ripkit
