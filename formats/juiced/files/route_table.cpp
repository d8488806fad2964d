#include "juiced/files/route_table.hpp"

#include "juiced/files/fields.hpp"
#include "juiced/files/material_classes.hpp"

namespace ripkit::juiced {
namespace {

RouteTable::Entry read_entry(Reader& file, Outline outline) {
  RouteTable::Entry entry{file.u32("class id")};
  for (std::uint32_t left = file.count(4, "parameter count"); left > 0; --left) {
    const std::uint32_t size = file.count(1, "parameter size");
    Reader value = file.take(size);
    if (size == 4) {
      entry.parameters.push_back(value.u32("parameter"));
    } else {
      value.text(size, "parameter");
      entry.parameters.push_back(0);
    }
  }
  entry.textures = file.array<std::uint32_t>(file.count(4, "texture count"), "textures");
  if (outline) {
    const std::string_view name = find_class(entry.class_id).name;
    outline.set("class", name.empty() ? Value(entry.class_id) : Value(name));
    outline.set("textures", array_of(entry.textures));
  }
  return entry;
}

}  // namespace

RouteTable read_route_table(Reader& file, Outline outline) {
  constexpr std::size_t smallest_entry = 12;
  RouteTable table;
  const std::uint32_t count = file.count(smallest_entry, "material count");
  outline.set("materials", count);
  table.materials = read_each(file, count, "material", outline, [&](Outline own) { return read_entry(file, own); });
  Reader remap = file.records(file.count(4, "id count"), 4, "remap");
  while (!remap.at_end()) {
    const std::int32_t index = table.remap.emplace_back(remap.i32());
    if (index < -1 || std::int64_t{index} >= count) {
      remap.reject(Code::malformed, "remap entry is {}, but the material count is {}", index, count);
    }
  }
  outline.set("ids", table.remap.size());
  return table;
}

}  // namespace ripkit::juiced
