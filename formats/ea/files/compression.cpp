// The header that EA's three codecs share.
#include "ea/files/compression.hpp"

#include "base/attempt.hpp"
#include "ea/files/codecs.hpp"
#include "ea/files/refpack.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::ea {
namespace {

constexpr std::uint8_t wide_sizes = 0x80;
constexpr std::uint8_t two_sizes = 0x01;
constexpr std::uint8_t plain_refpack = 0x10;
/// Flag 0x40 only says that the writer kept to a smaller window.
constexpr std::uint8_t restricted_refpack = 0x50;
constexpr std::uint8_t second_differences = 0x34;

struct Codec {
  std::uint8_t method;
  std::string_view name;
  Blob (*decode)(Reader, std::size_t);
};

template <unsigned Sums>
Blob huffman(Reader stream, std::size_t capacity) {
  return decode_huffman(stream, capacity, Sums);
}

constexpr std::array<Codec, 6> codecs{{
    {plain_refpack, "RefPack", decode_refpack},
    {restricted_refpack, "RefPack", decode_refpack},
    {0x30, "Huffman", huffman<0>},
    {0x32, "Huffman of differences", huffman<1>},
    {second_differences, "Huffman of second differences", huffman<2>},
    {0x46, "byte pairs", decode_byte_pairs},
}};

const Codec* find_codec(std::uint8_t method, std::uint8_t signature) {
  const auto* found = std::ranges::find(codecs, method & ~(wide_sizes | two_sizes), &Codec::method);
  return signature == 0xFB && found != codecs.end() ? found : nullptr;
}

struct StreamHeader {
  const Codec* codec;
  /// Where there are two sizes, one is that of the stream itself, and writers disagree on which.
  std::uint64_t size;
  std::uint64_t other_size;

  std::uint64_t capacity() const { return std::max(size, other_size); }
};

StreamHeader read_stream_header(Reader& stream) {
  stream.set_order(std::endian::big);
  const std::uint8_t method = stream.u8("method flags");
  const std::uint8_t signature = stream.u8("signature");
  const Codec* codec = find_codec(method, signature);
  if (codec == nullptr) {
    stream.reject(Code::unsupported, "compression {:02X} {:02X} is none of RefPack, Huffman and byte pairs", method,
                  signature);
  }
  const auto read_size = [&] { return (method & wide_sizes) != 0 ? stream.u32("size") : stream.u24("size"); };
  const std::uint32_t size = read_size();
  return {codec, size, (method & two_sizes) != 0 ? read_size() : size};
}

/// The size of the output. Of two sizes that is the larger, unless the data grew when it was packed: then the larger
/// is the length of the stream. `stream` stands after the header.
std::uint64_t full_size(const StreamHeader& header, const Reader& stream) {
  const auto is_own = [&](std::uint64_t size) { return size == stream.remaining() || size == stream.size(); };
  const std::uint64_t smaller = std::min(header.size, header.other_size);
  return is_own(header.capacity()) && smaller < stream.remaining() ? smaller : header.capacity();
}

/// No field gives the size of a restricted window, so it is taken to be what the original has used.
std::uint32_t window_used_by(std::span<const RefPackCopy> copies) {
  std::uint32_t window = refpack_near_window;
  for (const RefPackCopy& copy : copies) {
    window = std::max(window, copy.distance);
  }
  return window;
}

}  // namespace

bool is_compressed(Bytes head) { return head.size() >= 2 && find_codec(head[0], head[1]) != nullptr; }

bool has_refpack_magic(Bytes head) {
  return is_compressed(head) && (head[0] == plain_refpack || head[0] == restricted_refpack);
}

std::uint64_t unpacked_size(Reader stream) { return read_stream_header(stream).capacity(); }

Blob unpack(Reader stream, std::uint64_t limit, Outline outline) {
  const StreamHeader header = read_stream_header(stream);
  outline.set("codec", header.codec->name);
  check_limit(header.capacity(), limit, "bytes unpacked");
  Blob output = within(header.codec->name, [&] { return header.codec->decode(stream, full_size(header, stream)); });
  if (output.size() != header.size && output.size() != header.other_size) {
    fail(Code::malformed, "{}: the stream holds {} bytes, but its header declares {}", header.codec->name,
         output.size(), header.capacity());
  }
  outline.set("unpacked size", output.size());
  return output;
}

bool unpacks_to(Bytes head, std::string_view magic) {
  const auto start = attempt([&] {
    Reader stream(head);
    const bool is_refpack = read_stream_header(stream).codec->decode == decode_refpack;
    return is_refpack ? peek_refpack(stream, magic.size()) : Buffer();
  });
  return start && starts_with(*start, magic);
}

/// Two bytes of signature would claim one foreign file in a few thousand, so the start has to decode too.
Match probe_compressed(const Probe& file) {
  if (!is_compressed(file.head)) {
    return Match::no;
  }
  const auto outcome = attempt([&] {
    Reader start(file.head.first(std::min<std::size_t>(file.head.size(), 1024)));
    const StreamHeader header = read_stream_header(start);
    header.codec->decode(start, std::min(header.capacity(), limits::unpacked_bytes));
  });
  return outcome || outcome.error().code() == Code::truncated ? Match::certain : Match::possible;
}

Blob unpack_input(const ReadContext& context) {
  const Blob bytes = context.source.read();
  Blob output =
      unpack(Reader(bytes.bytes(), std::endian::big, context.outline), limits::unpacked_bytes, context.outline);
  const std::uint8_t method = bytes.bytes().front();
  if ((method & (wide_sizes | two_sizes)) != 0) {
    warn_unconfirmed(context.diagnostics, "compression headers with two sizes or 32-bit sizes");
  }
  if ((method & ~(wide_sizes | two_sizes)) == second_differences) {
    warn_unconfirmed(context.diagnostics, "Huffman compression 34FB");
  }
  return output;
}

Blob repack_input(const RepackContext& context) {
  if (std::ranges::equal(context.edited, context.unpacked)) {
    return Blob::own(Buffer(std::from_range, context.packed));
  }
  constexpr std::size_t most_bytes = 0xFFFFFF;
  const std::size_t size = context.edited.size();
  if (size > most_bytes) {
    fail(Code::unfit, "{} bytes cannot be compressed again: the header of RefPack holds at most {}", size, most_bytes);
  }
  Reader old(context.packed);
  const Codec& codec = *read_stream_header(old).codec;
  const bool is_refpack = codec.decode == decode_refpack;
  if (!has_refpack_magic(context.packed)) {
    context.diagnostics.note(Code::default_used,
                             fmt::format("was compressed as {} ({:02X}FB), and is written as plain RefPack", codec.name,
                                         context.packed.front()));
  }
  const Bytes original = is_refpack ? context.unpacked : Bytes();
  const std::vector<RefPackCopy> copies = read_refpack_copies(old, original.size());
  const std::uint8_t method = is_refpack ? codec.method : plain_refpack;
  const std::uint32_t window = method == restricted_refpack ? window_used_by(copies) : refpack_window;
  Buffer stream{method, 0xFB};
  for (const unsigned shift : {16U, 8U, 0U}) {
    stream.push_back(static_cast<std::uint8_t>(size >> shift));
  }
  write_refpack(stream, context.edited, patch_refpack_copies(original, copies, context.edited, window));
  return Blob::own(std::move(stream));
}

}  // namespace ripkit::ea
