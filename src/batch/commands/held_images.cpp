#include "batch/commands/held_images.hpp"

#include <mutex>
#include <optional>

#include "ripkit/limits.hpp"

namespace ripkit {

void hold_for_second_load(std::span<Image> images) {
  struct Held {
    std::mutex mutex;
    bool was_loaded = false;
    std::optional<Picture> picture;
  };
  std::uint64_t room = limits::working_memory / 8;
  for (Image& image : images) {
    const std::uint64_t size = std::uint64_t{image.width} * image.height * sizeof(Rgba);
    if (size > room) {
      continue;
    }
    room -= size;
    image.load = [load = std::move(image.load), held = std::make_shared<Held>()] {
      std::unique_lock lock(held->mutex);
      if (held->picture) {
        return *std::exchange(held->picture, std::nullopt);
      }
      const bool is_first = !std::exchange(held->was_loaded, true);
      lock.unlock();
      Picture picture = load();
      if (is_first) {
        lock.lock();
        held->picture = picture;
      }
      return picture;
    };
  }
}

}  // namespace ripkit
