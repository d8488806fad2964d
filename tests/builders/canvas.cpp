#include "builders/canvas.hpp"

#include <cstring>
#include <random>

#include "builders/writer.hpp"
#include "export/png.hpp"

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>
#include <stb/stb_easy_font.h>

namespace ripkit::build {

Canvas::Canvas(int width, int height, Rgba background) : pixels_(width, height) {
  std::ranges::fill(pixels_.colors(), background);
}

Canvas& Canvas::rectangle(glm::ivec2 corner, glm::ivec2 size, Rgba color) {
  for (int y = std::max(corner.y, 0); y < std::min<int>(corner.y + size.y, static_cast<int>(pixels_.height())); ++y) {
    for (int x = std::max(corner.x, 0); x < std::min<int>(corner.x + size.x, static_cast<int>(pixels_.width())); ++x) {
      pixels_.colors()[y * pixels_.width() + x] = color;
    }
  }
  return *this;
}

Canvas& Canvas::disc(glm::ivec2 centre, int radius, Rgba color) {
  for (int y = -radius; y < radius; ++y) {
    const int half = static_cast<int>(std::lround(std::sqrt(radius * radius - (y + 0.5) * (y + 0.5))));
    rectangle({centre.x - half, centre.y + y}, {2 * half, 1}, color);
  }
  return *this;
}

Canvas& Canvas::text(glm::ivec2 corner, std::string words, int scale, Rgba color) {
  using Quad = std::array<glm::vec4, 4>;
  std::vector<Quad> quads(words.size() * 16);
  quads.resize(
      stb_easy_font_print(0, 0, words.data(), nullptr, quads.data(), static_cast<int>(bytes_of(quads).size())));
  for (const Quad& quad : quads) {
    rectangle(corner + glm::ivec2(quad[0]) * scale, glm::ivec2(glm::vec2(quad[2]) - glm::vec2(quad[0])) * scale, color);
  }
  return *this;
}

Canvas& Canvas::grain(int strength, unsigned seed) {
  std::minstd_rand random(seed);
  for (Rgba& color : pixels_.colors()) {
    const int change = static_cast<int>(random() % (2 * strength + 1)) - strength;
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
      *channel = static_cast<std::uint8_t>(std::clamp(*channel + change, 0, 255));
    }
  }
  return *this;
}

Buffer png_of(const Pixels& pixels) { return OutputFile{"", {encode_png(pixels, Compression::small)}}.joined(); }

Buffer blocks_of(const Pixels& pixels, bool alpha) {
  Writer blocks;
  for (std::uint32_t top = 0; top < pixels.height(); top += 4) {
    for (std::uint32_t left = 0; left < pixels.width(); left += 4) {
      std::array<Rgba, 16> texels{};
      for (std::uint32_t i = 0; i < 16; ++i) {
        texels[i] = pixels.colors()[std::min(top + i / 4, pixels.height() - 1) * pixels.width() +
                                    std::min(left + i % 4, pixels.width() - 1)];
      }
      Buffer block(alpha ? 16 : 8);
      stb_compress_dxt_block(block.data(), bytes_of(texels).data(), alpha ? 1 : 0, STB_DXT_NORMAL);
      blocks.bytes(block);
    }
  }
  return blocks.data();
}

Buffer dds_of(std::string_view four_cc, std::uint32_t width, std::uint32_t height, Bytes blocks) {
  Writer file;
  file.text("DDS ").u32(124).u32(0x81007).u32(height).u32(width).u32(blocks.size()).u32(0).u32(1).zeros(44);
  file.u32(32).u32(4).text(four_cc).zeros(20).u32(0x1000).zeros(16);
  return file.bytes(blocks).data();
}

}  // namespace ripkit::build
