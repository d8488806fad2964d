#include "files/unpack.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// The name stays when a layer comes off, so only the content can show a further one.
const Format* format_under_layer(const Source& source) {
  const Format* format = detect(source);
  const bool by_name_alone = reader_as<Decompressor>(format) != nullptr &&
                             format->probe({source, source.head(Probe::head_size).bytes()}) == Match::no;
  return by_name_alone ? nullptr : format;
}

}  // namespace

Unpacked unpack(Unpacked file, Diagnostics& diagnostics, Outline outline, const Format* forced) {
  std::size_t depth = 0;
  while (const Decompressor* layer = reader_as<Decompressor>(file.format)) {
    check_limit(++depth, limits::nesting, "layers of compression");
    outline.set("format", file.format->name);
    const Blob bytes = layer->unpack({file.source, diagnostics, outline.child(file.format->name)});
    outline.set("offsets", "in the unpacked data");
    file.source = file.source.member(file.source.name(), bytes);
    file.format = format_under_layer(file.source);
    if (forced != nullptr && reader_as<Decompressor>(forced) == nullptr &&
        reader_as<Decompressor>(file.format) == nullptr) {
      file.format = forced;
    }
  }
  return file;
}

std::uint64_t size_in_memory(const Source& source, const Format* format) {
  const Decompressor* layer = reader_as<Decompressor>(format);
  if (layer == nullptr) {
    return source.size();
  }
  // If the header is damaged or past the limit, unpacking will say so.
  const std::uint64_t unpacked =
      attempt([&] { return layer->unpacked_size(source.head(Probe::head_size).bytes()); }).value_or(0);
  return std::max(source.size(), unpacked <= limits::unpacked_bytes ? unpacked : 0);
}

}  // namespace ripkit
