#include "codec/deflate.hpp"

#include <libdeflate.h>

#ifdef RIPKIT_HAS_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <stdexcept>

namespace ripkit {
namespace {

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
  if (pointer == nullptr) {
    throw std::bad_alloc();
  }
  return {pointer, release};
}

template <int Level>
std::size_t compress_with_libdeflate(Bytes data, std::span<std::uint8_t> room) {
  thread_local const auto compressor = owned(libdeflate_alloc_compressor(Level), libdeflate_free_compressor);
  return libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), room.data(), room.size());
}

#ifdef RIPKIT_HAS_ISAL
/// ISA-L hashes its own address into a stream that has no history, so its bytes would differ from run to run.
/// The first byte therefore goes in a stored block, and is the history for the rest.
std::size_t compress_fastest(Bytes data, std::span<std::uint8_t> room) {
  if (data.size() < 2) {
    return compress_with_libdeflate<1>(data, room);
  }
  const std::array<std::uint8_t, 8> start{0x78, 0x01, 0, 1, 0, 0xFE, 0xFF, data[0]};
  thread_local const auto workspace = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  thread_local const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.get();
  stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream->end_of_stream = 1;
  stream->next_in = const_cast<std::uint8_t*>(data.data()) + 1;
  stream->avail_in = static_cast<std::uint32_t>(data.size() - 1);
  stream->next_out = std::ranges::copy(start, room.data()).out;
  stream->avail_out = static_cast<std::uint32_t>(room.size() - start.size() - sizeof(std::uint32_t));
  isal_deflate_set_dict(stream.get(), stream->next_in - 1, 1);
  if (isal_deflate(stream.get()) != COMP_OK || stream->internal_state.state != ZSTATE_END) {
    return compress_with_libdeflate<1>(data, room);  // noise, which ISA-L can make longer than there is room for
  }
  const auto checksum = std::bit_cast<std::array<std::uint8_t, 4>>(isal_adler32(1, data.data(), data.size()));
  return std::ranges::reverse_copy(checksum, stream->next_out).out - room.data();
}
#else
std::size_t compress_fastest(Bytes data, std::span<std::uint8_t> room) {
  return compress_with_libdeflate<1>(data, room);
}
#endif

}  // namespace

Buffer zlib_compress(Bytes data, Effort effort) {
  // Not zeroed: most of it is never touched.
  const std::size_t bound = libdeflate_zlib_compress_bound(nullptr, data.size()) + 1024;
  const auto memory = std::make_unique_for_overwrite<std::uint8_t[]>(bound);
  const std::span room(memory.get(), bound);
  const std::size_t size = effort == Effort::fastest ? compress_fastest(data, room)
                           : effort == Effort::trial ? compress_with_libdeflate<3>(data, room)
                                                     : compress_with_libdeflate<9>(data, room);
  if (size == 0) {
    throw std::logic_error("deflate went past its own bound");
  }
  return {room.data(), room.data() + size};
}

std::optional<std::size_t> zlib_decompress(Bytes stream, std::span<std::uint8_t> output) {
  thread_local const auto decompressor = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::size_t size = 0;
  const libdeflate_result result =
      libdeflate_zlib_decompress(decompressor.get(), stream.data(), stream.size(), output.data(), output.size(), &size);
  return result == LIBDEFLATE_SUCCESS ? std::optional(size) : std::nullopt;
}

std::uint32_t crc32(Bytes data) { return libdeflate_crc32(0, data.data(), data.size()); }

}  // namespace ripkit
