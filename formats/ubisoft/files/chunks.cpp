#include "ubisoft/files/chunks.hpp"

#include "ripkit/text.hpp"
#include "ubisoft/files/fields.hpp"

namespace ripkit::ubisoft {
namespace {

constexpr std::size_t chunk_count_offset = 28;
constexpr std::size_t chunk_header_size = 20;
constexpr int deepest_chunk = 4;

void read_chunk(Reader& file, Outline parent, int depth, std::vector<Chunk>& chunks) {
  const std::uint64_t start = file.offset();
  Reader header = file.take(chunk_header_size, "a chunk header");
  const std::uint32_t word = header.u32();
  const std::string tag(chars_of(bytes_of(std::array{word})));
  const std::string name = printable(tag.substr(0, tag.find('\0')));
  const Outline outline = parent.child(name);
  outline.set("offset", start);
  outline.set("version", header.u32());
  const std::uint32_t size = header.u32();
  const std::uint32_t payload_size = header.u32();
  outline.set("size", size);
  if (size < std::uint64_t{payload_size} + chunk_header_size) {
    header.reject(Code::malformed, "chunk {} of {} bytes cannot hold a payload of {}", name, size, payload_size);
  }
  const std::uint32_t children = header.u32();
  if (children > 0 && depth == deepest_chunk) {
    header.reject(Code::malformed, "chunks are nested more than {} deep", deepest_chunk);
  }
  file.describe_in({});
  Reader body = file.take(size - chunk_header_size, "chunk " + name);
  Reader inner = body.take(body.size() - payload_size);
  body.describe_in(outline);
  chunks.push_back({tag, body.take(payload_size)});
  for (std::uint32_t i = 0; i < children; ++i) {
    read_chunk(inner, outline, depth + 1, chunks);
  }
}

}  // namespace

std::vector<Chunk> read_chunks(Bytes bytes, Outline outline) {
  Reader file = Reader(bytes).at(chunk_count_offset, "the chunk count");
  // Nothing marks a PS3 file, but the count is small in only one byte order.
  if (const std::uint32_t count = Reader(file).u32("chunk count"); count != 0 && bits(count, 0, 24) == 0) {
    file.set_order(std::endian::big);
  }
  std::vector<Chunk> chunks;
  for (std::uint32_t left = file.u32("chunk count"); left > 0; --left) {
    read_chunk(file, outline, 1, chunks);
  }
  return chunks;
}

std::optional<Reader> find_chunk(const std::vector<Chunk>& chunks, std::string_view tag) {
  const auto found = std::ranges::find(chunks, tag, &Chunk::tag);
  return found == chunks.end() ? std::nullopt : std::optional(found->payload);
}

Reader require_chunk(const std::vector<Chunk>& chunks, std::string_view tag) {
  const std::optional<Reader> payload = find_chunk(chunks, tag);
  if (!payload) {
    fail(Code::malformed, "there is no {} chunk", tag);
  }
  return *payload;
}

std::string_view read_string(Reader& payload, std::string_view field) {
  const std::string_view text = read_counted_text(payload, field);
  if (payload.u8() != 0) {
    payload.reject(Code::malformed, "expected a NUL after the {}", field);
  }
  return text;
}

}  // namespace ripkit::ubisoft
