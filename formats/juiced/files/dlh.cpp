#include "juiced/files/dlh.hpp"

#include <utility>

#include "base/content.hpp"
#include "juiced/files/d8m.hpp"
#include "juiced/files/depth_first.hpp"
#include "juiced/files/fields.hpp"

namespace ripkit::juiced {
namespace {

enum class ItemType : std::uint32_t { mesh = 1, dummy, light, effect, spline, helper };

constexpr std::size_t placement_size = matrix_size + 8;

/// Gives the name of the type.
std::string_view read_item_data(Reader& file, ItemType type, Props::Item& item, Outline outline) {
  switch (type) {
    case ItemType::mesh:
      item.parts = read_prop_mesh(file, outline);
      return "mesh";
    case ItemType::dummy:
      return "dummy";
    case ItemType::light: {
      const std::uint32_t kind = file.u32("light kind");
      const std::size_t floats = kind == 1 || kind == 3 ? 4 : kind == 2 ? 6 : 0;
      file.skip(floats * sizeof(float), "light");
      return "light";
    }
    case ItemType::effect:
      read_name(file, "effect");
      return "effect";
    case ItemType::spline:
      file.u32("closed");
      file.records(file.count(48, "spline point count"), 48, "spline points");
      return "spline";
    case ItemType::helper:
      break;
  }
  const std::uint32_t shape = file.u32("helper shape");
  const std::size_t floats = shape == 1 ? 8 : shape == 2 ? 5 : 0;
  file.skip(floats * sizeof(float), "helper");
  return "helper";
}

void skip_hull(Reader& file) {
  for (const std::size_t size : {16, 32, 4, 48}) {
    file.records(file.count(size, "hull array count"), size, "hull array");
  }
}

Props::Item read_item(Reader& file, Diagnostics& diagnostics, Outline outline) {
  const auto type = ItemType{file.u32("type")};
  if (type < ItemType::mesh || type > ItemType::helper) {
    file.reject(Code::malformed, "expected a type from 1 to 6, found {}", std::to_underlying(type));
  }
  Props::Item item{read_name(file, "name")};
  outline.set("name", item.name);
  item.type = read_item_data(file, type, item, outline);
  outline.set("type", item.type);
  for (int hulls = std::popcount(file.u32("flags") & 3U); hulls > 0; --hulls) {
    skip_hull(file);
    diagnostics.note(Code::left_out, "left out: the collision hulls of props, whose records are undocumented");
  }
  item.properties = file.text(file.count(1, "property text length"), "property text");
  return item;
}

}  // namespace

Props read_dlh(const Blob& bytes, Diagnostics& diagnostics, Outline outline) {
  Reader file = reader_of(bytes, outline);
  Props props{bytes};
  const std::uint32_t count = file.count(name_size + 12, "object count");
  props.items =
      read_each(file, count, "object", outline, [&](Outline own) { return read_item(file, diagnostics, own); });
  DepthFirst tree;
  for (std::uint32_t roots = file.count(placement_size, "root count"); roots > 0 || tree.open();) {
    roots -= tree.open() ? 0 : 1;
    props.matrices.push_back(read_matrix(file));
    const std::uint32_t item = file.u32("object index");
    if (item >= count) {
      file.reject(Code::malformed, "object index is {}, but the object count is {}", item, count);
    }
    props.placements.push_back({item, tree.add(file.count(placement_size, "child count"))});
  }
  require_end(file);
  outline.set("placements", props.placements.size());
  return props;
}

}  // namespace ripkit::juiced
