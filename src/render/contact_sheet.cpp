#include <algorithm>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "codec/image_file.hpp"
#include "model/pixels.hpp"
#include "render/frame.hpp"
#include "render/packed_color.hpp"
#include "ripkit/render.hpp"

namespace ripkit {
namespace {

constexpr int smallest_cell = 20;
constexpr int cell_gap = 2;

/// The columns and rows that give the largest cells.
glm::ivec2 grid_for(std::size_t count, glm::ivec2 size) {
  const glm::ivec2 most = glm::max(size / smallest_cell, 1);
  glm::ivec2 best = most;
  const auto cell_of = [&](glm::ivec2 grid) { return std::min(size.x / grid.x, size.y / grid.y); };
  for (int columns = most.x; columns >= 1; --columns) {
    const std::size_t rows = (count + columns - 1) / columns;
    if (const glm::ivec2 grid(columns, rows);
        rows <= static_cast<std::size_t>(most.y) && cell_of(grid) >= cell_of(best)) {
      best = grid;
    }
  }
  return best;
}

/// As large as fits, on a chequerboard that shows what is transparent.
void paste(Pixels source, glm::ivec2 corner, glm::ivec2 room, Pixels& sheet) {
  const glm::vec2 natural(source.width(), source.height());
  const float scale = std::min(static_cast<float>(room.x) / natural.x, static_cast<float>(room.y) / natural.y);
  const glm::ivec2 size = glm::clamp(glm::ivec2(natural * scale), glm::ivec2(1), room);
  corner += (room - size) / 2;
  const Mipmap mipmap(std::move(source), std::max(size.x, size.y) * 3 / 2);
  const Sampler sampler{Wrap::clamp, Wrap::clamp, scale >= 2};
  for (int y = 0; y < size.y; ++y) {
    const std::span row =
        sheet.colors().subspan(static_cast<std::size_t>(corner.y + y) * sheet.width() + corner.x, size.x);
    const auto middle_of = [&](int x) { return (glm::vec2(x, y) + 0.5F) / glm::vec2(size); };
    mipmap.sample(middle_of(0), middle_of(size.x - 1), 0, sampler, row);
    for (int x = 0; x < size.x; ++x) {
      row[x] = over(row[x], (x / 4 + y / 4) % 2 == 0 ? Rgba{150, 150, 150, 255} : Rgba{120, 120, 120, 255});
    }
  }
}

}  // namespace

Pixels contact_sheet(std::span<const Image> images, const View& view, Diagnostics& diagnostics) {
  Pixels sheet(view.width, view.height);
  std::ranges::fill(sheet.colors(), backdrop);
  const glm::ivec2 size(view.width, view.height);
  const glm::ivec2 grid = grid_for(std::max<std::size_t>(images.size(), 1), size);
  const glm::ivec2 cell = size / grid;
  const std::size_t shown = std::min(images.size(), static_cast<std::size_t>(grid.x) * grid.y);
  if (shown < images.size()) {
    diagnostics.note(Code::left_out,
                     fmt::format("the preview shows {} of {} images (the gallery shows all)", shown, images.size()));
  }
  std::vector<Diagnostics> faults(shown);
  parallel_for(shown, [&](Index i) {
    const Image& image = images[i * images.size() / shown];
    try {
      const MemoryBudget::Lease lease = lease_for(image);
      const glm::ivec2 room = glm::max(cell - cell_gap, 1);
      paste(decode(image.load()), glm::ivec2(i % grid.x, i / grid.x) * cell + (cell - room) / 2, room, sheet);
    } catch (const Error& error) {
      faults[i].error(error.code(), fmt::format("{}: {}", image.name, error.what()));
    }
  });
  for (const Diagnostics& fault : faults) {
    diagnostics.merge(fault);
  }
  return sheet;
}

}  // namespace ripkit
