#include "ubisoft/files/vertex_layout.hpp"

#include "ubisoft/files/self_check.hpp"

namespace ripkit::ubisoft {

bool VertexLayout::is_skinned() const {
  return std::ranges::any_of(entries, [](const Entry& entry) {
    return entry.field == Field::four_weights || entry.field == Field::two_weights || entry.field == Field::rigid_skin;
  });
}

VertexLayout layout_of(std::uint32_t flags, std::uint32_t stride, std::span<const FlagMeaning> meanings) {
  VertexLayout layout{stride};
  std::uint32_t size = 0;
  for (const FlagMeaning& meaning : meanings) {
    if ((flags & meaning.flag) == 0) {
      continue;
    }
    if (meaning.field == Field::unsupported) {
      fail(Code::unsupported, "vertex flags {:#06x}: the field with flag {:#06x} is unknown", flags, meaning.flag);
    }
    layout.entries.push_back({meaning.field, size});
    size += meaning.size;
  }
  const Field first = layout.entries.empty() ? Field::skipped : layout.entries.front().field;
  if (first != Field::position_floats && first != Field::position_shorts) {
    refuse("stride", "vertex flags {:#06x} name no position", flags);
  }
  // A position of floats may have a fourth component.
  if (first == Field::position_floats && size + 4 == stride) {
    std::for_each(layout.entries.begin() + 1, layout.entries.end(), [](auto& entry) { entry.offset += 4; });
  } else if (size != stride) {
    refuse("stride", "vertex flags {:#06x} make {} bytes, but the stride is {}", flags, size, stride);
  }
  return layout;
}

Reader slice(const Reader& block, std::uint64_t offset, std::uint64_t size, std::string_view kind) {
  if (offset > block.size() || size > block.size() - offset) {
    refuse("buffer", "a draw needs {} bytes from byte {} of the {} block at offset {:#x}, which has {}", size, offset,
           kind, block.offset(), block.size());
  }
  return block.at(offset).take(size);
}

}  // namespace ripkit::ubisoft
