#include "builders/ea/cars.hpp"

#include <ranges>

namespace ripkit::build::ea {
namespace {

void write_bgra(Writer& out, std::span<const Rgba> colors) {
  for (const Rgba color : colors) {
    out.u8(color.b).u8(color.g).u8(color.r).u8(color.a);
  }
}

void write_fce_colors(Writer& file, std::size_t at, std::size_t channel_size, const std::vector<glm::u8vec4>& colors) {
  for (const glm::u8vec4 color : colors) {
    for (int channel = 0; channel < 4; ++channel, at += channel_size) {
      file.patch(at, color[channel]);
    }
  }
}

void patch_text(Writer& file, std::size_t at, std::string_view text) {
  for (const char letter : text) {
    file.patch(at++, letter);
  }
}

void write_fce_triangles(Writer& file, const FcePartPlan& part) {
  for (std::size_t i = 0; i < part.shape.indices.size() / 3; ++i) {
    const std::span corners = std::span(part.shape.indices).subspan(3 * i, 3);
    file.u32(part.page).bytes(bytes_of(corners)).zeros(12).u32(i < part.flags.size() ? part.flags[i] : 0);
    for (const int axis : {0, 1}) {
      for (const std::uint32_t corner : corners) {
        file.f32(part.shape.uv_sets[0][corner][axis]);
      }
    }
  }
}

struct CrpItemPlan {
  std::uint32_t id;
  Buffer bytes;
  std::size_t count = 1;
  bool is_indexed = true;
};

std::uint32_t tagged(std::string_view tag, std::size_t index) {
  return static_cast<std::uint32_t>(tag[0] << 24 | tag[1] << 16 | index);
}

/// Adds the vertices of `plan` to `pools`, which hold the article's positions, normals, UVs and colours.
Buffer crp_primitive_of(const CrpPrimitivePlan& plan, std::array<Writer, 4>& pools) {
  const Primitive& shape = plan.shape;
  std::array<Writer, 4> added;
  for (const glm::vec3 position : shape.positions) {
    added[0].put(position).f32(1);
  }
  for (const glm::vec3 normal : shape.normals) {
    added[1].put(normal).f32(0);
  }
  added[2].bytes(bytes_of(shape.uv_sets[0]));
  for (const glm::vec4 color : shape.colors) {
    added[3].put(glm::u8vec4(glm::vec4(color.b, color.g, color.r, color.a) * 255.F));
  }
  Writer streams;
  for (std::size_t kind = 0; kind < added.size(); ++kind) {
    if (added[kind].size() > 0) {
      streams.u32(0).u32(pools[kind].size()).u16(added[kind].size()).u16(kind).u16(plan.level);
      streams.u16(plan.has_list ? 0 : 0xFFFF);
      pools[kind].bytes(added[kind].data());
    }
  }
  Writer item;
  item.u32(plan.type).u16(plan.material).zeros(34).u32(streams.size() / 16).u32(plan.has_list ? 1 : 0);
  item.bytes(streams.data());
  if (plan.has_list) {
    item.zeros(8).bytes(std::ranges::to<Buffer>(shape.indices));
  }
  return item.data();
}

std::vector<CrpItemPlan> items_of_article(const CrpArticlePlan& article) {
  Writer base;
  base.u16(article.is_template ? 0x8000 : 0).zeros(0x42).u8(article.option).u8(article.option_value).zeros(2);
  base.u8(article.wheel.value_or(0xFF)).zeros(2).u8(article.wheel ? *article.wheel + 1 : 0).zeros(2);
  base.u16(article.is_driver ? 0x81 : 0);
  std::vector<CrpItemPlan> items{{0x4E616D65, Writer().text(article.name).u8(0).data(), 1, false},
                                 {0x42617365, base.data(), 1, false}};
  std::map<unsigned, std::array<Writer, 4>> levels;
  for (const auto& [serial, primitive] : std::views::enumerate(article.primitives)) {
    items.emplace_back(tagged("pr", 0x1000 * primitive.level + serial),
                       crp_primitive_of(primitive, levels[primitive.level]), primitive.shape.indices.size());
  }
  for (const auto& [level, pools] : levels) {
    for (const auto& [tag, pool] : std::views::zip(std::array{"vt", "nm", "uv", "df"}, pools)) {
      items.emplace_back(tagged(tag, level), pool.data());
    }
    if (article.transform) {
      items.emplace_back(tagged("tr", level), Writer().bytes(bytes_of(std::span(&*article.transform, 1))).data());
    }
    if (article.dent) {
      const std::vector offsets(pools[0].size() / 16, glm::vec4(*article.dent, 0));
      items.emplace_back(tagged("vt", 0x8000 + level), Writer().bytes(bytes_of(offsets)).data());
    }
  }
  return items;
}

/// Fills in the entries, which start at `entry`, and appends the contents.
void write_crp_items(Writer& file, std::size_t entry, const std::vector<CrpItemPlan>& items) {
  for (const CrpItemPlan& item : items) {
    file.align(16).patch_u32(entry, item.id).patch_u32(entry + 4, item.bytes.size() << 8U | (item.is_indexed ? 1 : 0));
    file.patch_u32(entry + 8, item.count).patch_u32(entry + 12, file.size() - entry).bytes(item.bytes);
    entry += 16;
  }
}

}  // namespace

Buffer fce_of(const FcePlan& plan) {
  const bool is_fce4 = plan.version == 4;
  const std::size_t shift = is_fce4 ? 0x24 : 0;
  Writer file;
  file.zeros(is_fce4 ? 0x2038 : 0x1F04).patch_u32(0, is_fce4 ? 0x00101014 : 0);
  Writer positions;
  Writer damaged;
  Writer normals;
  Writer triangles;
  file.patch_u32(0xF8 + shift, plan.parts.size()).patch_u32(0x34 + shift, plan.dummies.size());
  for (const auto& [i, part] : std::views::enumerate(plan.parts)) {
    const std::size_t column = 0x3FC + shift + 4 * i;
    file.patch(0xFC + shift + 12 * i, part.pivot);
    file.patch_u32(column, positions.size() / 12).patch_u32(column + 0x100, part.shape.positions.size());
    file.patch_u32(column + 0x200, triangles.size() / 56).patch_u32(column + 0x300, part.shape.indices.size() / 3);
    patch_text(file, 0xE04 + shift + 64 * i, part.name);
    for (const glm::vec3 position : part.shape.positions) {
      positions.put(position);
      damaged.put(position + part.dent);
    }
    normals.bytes(bytes_of(part.shape.normals));
    write_fce_triangles(triangles, part);
  }
  for (const auto& [i, dummy] : std::views::enumerate(plan.dummies)) {
    file.patch(0x38 + shift + 12 * i, dummy.second);
    patch_text(file, 0xA04 + shift + 64 * i, dummy.first);
  }
  file.patch_u32(0x7FC + shift, plan.primary.size());
  write_fce_colors(file, 0x800 + shift, is_fce4 ? 1 : 4, plan.primary);
  if (is_fce4) {
    write_fce_colors(file, 0x864, 1, plan.interior);
    write_fce_colors(file, 0x8A4, 1, plan.secondary);
    file.patch_u32(0x34, 2 * positions.size() + triangles.size()).patch_u32(0x38, positions.size());
  } else {
    write_fce_colors(file.patch_u32(0x900, plan.secondary.size()), 0x904, 4, plan.secondary);
  }
  const std::size_t counts = is_fce4 ? 8 : 4;
  file.patch_u32(counts, triangles.size() / 56).patch_u32(counts + 4, positions.size() / 12).patch_u32(counts + 8, 1);
  file.patch_u32(counts + 16, positions.size()).patch_u32(counts + 20, 2 * positions.size());
  file.bytes(positions.data()).bytes(normals.data()).bytes(triangles.data());
  return is_fce4 ? file.bytes(damaged.data()).data() : file.data();
}

Buffer tga_of(const Pixels& pixels) {
  Writer file;
  file.u16(0).u8(2).zeros(9).u16(pixels.width()).u16(pixels.height()).u8(32).u8(8);
  for (std::size_t row = pixels.height(); row-- > 0;) {
    write_bgra(file, pixels.colors().subspan(row * pixels.width(), pixels.width()));
  }
  return file.data();
}

Buffer crp_model_of(const CrpPlan& plan) {
  std::vector<CrpItemPlan> root_items;
  for (const auto& [i, material] : std::views::enumerate(plan.materials)) {
    Writer item;
    item.zeros(0x0C).u32(material.two_sided ? 0 : 0x20).text(material.method, 0x18);
    material.picture.empty() ? item.u32(material.page) : item.text(material.picture, 4);
    root_items.emplace_back(tagged("mt", i), item.zeros(312 - item.size()).patch(0x114, material.depth_bias).data());
  }
  for (const auto& [number, archive] : plan.archives) {
    root_items.emplace_back(tagged("sf", number), archive);
  }
  if (!plan.track_archive.empty()) {
    root_items.emplace_back(tagged("sn", 0), Writer().text(plan.track_archive).u8(0).data());
  }
  Writer file;
  file.text(plan.track_archive.empty() ? " raC" : "karT").u32(plan.articles.size() << 5U | 0x1AU);
  file.u32(root_items.size()).u32(1).zeros(16 * (plan.articles.size() + root_items.size()));
  for (const auto& [i, article] : std::views::enumerate(plan.articles)) {
    const std::vector<CrpItemPlan> items = items_of_article(article);
    const std::size_t entry = 16 + 16 * i;
    const std::size_t first = file.align(16).size();
    file.patch_u32(entry, 0x41727469).patch_u32(entry + 4, 0x1A).patch_u32(entry + 8, items.size());
    write_crp_items(file.patch_u32(entry + 12, (first - entry) / 16).zeros(16 * items.size()), first, items);
  }
  write_crp_items(file, 16 + 16 * plan.articles.size(), root_items);
  return file.data();
}

Buffer tiles_of(const std::vector<CrpTilePlan>& tiles) {
  std::vector<Entry> entries;
  for (const CrpTilePlan& tile : tiles) {
    Writer texels;
    write_bgra(texels, tile.pixels.colors());
    entries.push_back({tile.name, {Record{0x7D, tile.pixels.width(), tile.pixels.height(), texels.data()}}});
  }
  Writer file;
  file.bytes(archive_of(entries));
  for (const auto& [i, tile] : std::views::enumerate(tiles)) {
    const std::uint8_t* offset = &file.data()[20 + 8 * i];
    const std::size_t record = offset[0] | offset[1] << 8 | offset[2] << 16;
    file.patch(record + 12, glm::u16vec2(tile.position & 0xFFF));
  }
  return file.data();
}

}  // namespace ripkit::build::ea
