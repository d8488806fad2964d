#include "codec/png_writer.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "model/pixels.hpp"

namespace {
unsigned char* compress_rows(unsigned char* rows, int size, int* compressed_size, int quality);
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(data, size) ripkit::crc32({data, static_cast<std::size_t>(size)})
#include <stb/stb_image_write.h>

namespace ripkit {
namespace {

/// The samples that go into the file.
struct Plane {
  std::uint8_t* bytes;
  int width;
  int height;
  int channels;
};

/// stb passes its compressor no context.
struct Job {
  Plane plane;
  Effort effort;
};
thread_local Job job;

enum Filter : std::uint8_t { none = 0, sub = 1, up = 2, paeth = 4 };

/// An opaque image loses its alpha, in place. Deflate takes most of the time, and then has a quarter less to do.
Plane plane_of(Pixels& pixels) {
  Plane plane{pixels.bytes().data(), static_cast<int>(pixels.width()), static_cast<int>(pixels.height()), 1};
  if (pixels.layout() == Pixels::Layout::rgba) {
    plane.channels = is_opaque(pixels.colors()) ? 3 : 4;
  }
  if (plane.channels == 3) {
    std::uint8_t* next = plane.bytes;
    for (const Rgba color : pixels.colors()) {
      std::memcpy(next, &color, sizeof color);
      next += 3;
    }
  }
  return plane;
}

void apply_filter(const Plane& plane, Filter filter, std::span<std::uint8_t> rows) {
  const int stride = plane.width * plane.channels;
  for (int y = 0; y < plane.height; ++y) {
    std::uint8_t* row = &rows[static_cast<std::size_t>(y) * (stride + 1)];
    row[0] = filter;
    stbiw__encode_png_line(plane.bytes, stride, plane.width, plane.height, y, plane.channels, filter,
                           reinterpret_cast<signed char*>(row + 1));
  }
}

/// Game art mostly packs best unfiltered and photographs do not, so a quick trial of each filter decides.
Buffer compress_small(const Plane& plane, std::span<std::uint8_t> rows) {
  Filter best = none;
  std::size_t best_size = zlib_compress(rows, Effort::trial).size();
  for (const Filter filter : {sub, up, paeth}) {
    apply_filter(plane, filter, rows);
    if (const std::size_t size = zlib_compress(rows, Effort::trial).size(); size < best_size) {
      best = filter;
      best_size = size;
    }
  }
  apply_filter(plane, best, rows);
  return zlib_compress(rows, Effort::thorough);
}

void append_u32(Buffer& file, std::size_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    file.push_back(static_cast<std::uint8_t>(number >> shift));
  }
}

void append_chunk(Buffer& file, std::string_view type, Bytes data) {
  append_u32(file, data.size());
  const std::size_t start = file.size();
  file.append_range(type);
  file.append_range(data);
  append_u32(file, crc32(Bytes(file).subspan(start)));
}

/// stb knows no palettes. It wrote the indices as grey, so the header changes and the colours follow it.
Buffer with_palette(Bytes grey_png, const Pixels& pixels) {
  std::uint8_t highest = 0;
  for (const std::uint8_t index : pixels.bytes()) {
    highest = std::max(highest, index);
  }
  std::vector<Rgba> palette = pixels.palette;
  palette.resize(std::clamp<std::size_t>(palette.size(), highest + 1, 256));
  Buffer colors(palette.size() * 3);
  Buffer alphas(palette.size());
  for (std::size_t i = 0; i < palette.size(); ++i) {
    colors[i * 3] = palette[i].r;
    colors[i * 3 + 1] = palette[i].g;
    colors[i * 3 + 2] = palette[i].b;
    alphas[i] = palette[i].a;
  }
  while (!alphas.empty() && alphas.back() == 255) {
    alphas.pop_back();
  }

  const Bytes signature = grey_png.first(8);
  Buffer header(&grey_png[16], &grey_png[29]);
  header[9] = 3;  // the colour type
  const Bytes rest = grey_png.subspan(33);

  Buffer file;
  file.reserve(grey_png.size() + 1100);
  file.assign(signature.begin(), signature.end());
  append_chunk(file, "IHDR", header);
  append_chunk(file, "PLTE", colors);
  if (!alphas.empty()) {
    append_chunk(file, "tRNS", alphas);
  }
  file.append_range(rest);
  return file;
}

}  // namespace

Blob encode_png(Pixels pixels, Effort effort) {
  // stb's own search for filters is slow, and on game art worse than none.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = none;
  const Plane plane = plane_of(pixels);
  job = {plane, effort};
  int size = 0;
  const std::shared_ptr<std::uint8_t> png(
      stbi_write_png_to_mem(plane.bytes, 0, plane.width, plane.height, plane.channels, &size), std::free);
  if (!png) {
    throw std::bad_alloc();
  }
  const Bytes bytes(png.get(), size);
  return pixels.layout() == Pixels::Layout::indexed ? Blob::own(with_palette(bytes, pixels)) : Blob(png, bytes);
}

}  // namespace ripkit

namespace {

unsigned char* compress_rows(unsigned char* rows, int size, int* compressed_size, int /*quality*/) try {
  using namespace ripkit;
  const std::span data(rows, size);
  const Buffer stream =
      job.effort == Effort::thorough ? compress_small(job.plane, data) : zlib_compress(data, job.effort);
  auto* copy = static_cast<unsigned char*>(std::malloc(stream.size()));
  if (copy != nullptr) {
    std::ranges::copy(stream, copy);
    *compressed_size = static_cast<int>(stream.size());
  }
  return copy;
} catch (const std::bad_alloc&) {
  return nullptr;  // so that stb frees its buffers
}

}  // namespace
