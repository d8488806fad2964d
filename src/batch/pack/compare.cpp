#include "batch/pack/compare.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "codec/deflate.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

constexpr std::size_t stretch_pixels = 4096;

std::uint32_t shown(Rgba color) {
  const auto word = std::bit_cast<std::uint32_t>(color);
  return (word & std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255})) == 0 ? 0 : word;
}

bool is_made_opaque(Rgba before, Rgba after) { return before.a == 255 ? after == before : after.a == 255; }

bool has_half_the_alpha(Rgba before, Rgba after) {
  before.a = static_cast<std::uint8_t>((before.a + 1) / 2);
  return shown(before) == shown(after);
}

}  // namespace

std::optional<EditedPixels> difference(const Pixels& stored, Pixels edited) {
  if (edited.width() != stored.width() || edited.height() != stored.height()) {
    Buffer all(edited.count(), 1);
    return EditedPixels{std::move(edited), std::move(all)};
  }
  Buffer changed;
  for (std::size_t start = 0; start < stored.count(); start += stretch_pixels) {
    const std::span before = stored.colors().subspan(start, std::min(stretch_pixels, stored.count() - start));
    const std::span after = edited.colors().subspan(start, before.size());
    if (chars_of(bytes_of(before)) == chars_of(bytes_of(after))) {
      continue;
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (shown(before[i]) == shown(after[i])) {
        after[i] = before[i];
      } else {
        changed.resize(stored.count());
        changed[start + i] = 1;
      }
    }
  }
  if (changed.empty()) {
    return std::nullopt;
  }
  return EditedPixels{std::move(edited), std::move(changed)};
}

bool only_loses_alpha(const Pixels& stored, const EditedPixels& edit) {
  const std::size_t first = chars_of(edit.changed).find('\1');
  if (first == std::string_view::npos || edit.pixels.width() != stored.width() ||
      edit.pixels.count() != stored.count()) {
    return false;
  }
  // The first edited pixel rules out nearly every edit.
  return std::ranges::any_of(std::array{is_made_opaque, has_half_the_alpha}, [&](const auto rule) {
    return rule(stored.colors()[first], edit.pixels.colors()[first]) &&
           std::ranges::equal(stored.colors(), edit.pixels.colors(), rule);
  });
}

std::uint64_t digest_of(const Pixels& pixels) {
  constexpr std::uint64_t fnv_prime = 0x100000001B3;
  std::uint64_t digest = std::uint64_t{pixels.width()} << 32U | pixels.height();
  std::vector<std::uint32_t> words(std::min(stretch_pixels, pixels.count()));
  for (std::size_t start = 0; start < pixels.count(); start += stretch_pixels) {
    words.resize(std::min(stretch_pixels, pixels.count() - start));
    std::ranges::transform(pixels.colors().subspan(start, words.size()), words.begin(),
                           [](Rgba color) { return shown(color); });
    digest = digest * fnv_prime ^ crc32(bytes_of(words));
  }
  return digest;
}

bool starts_with_bytes(const Source& file, const Source& start) {
  bool same = file.size() >= start.size();
  for (std::uint64_t offset = 0; same && offset < start.size(); offset += limits::mebibyte) {
    const std::uint64_t size = std::min(limits::mebibyte, start.size() - offset);
    same = chars_of(file.read(offset, size).bytes()) == chars_of(start.read(offset, size).bytes());
  }
  return same;
}

bool same_bytes(const Source& first, const Source& second) {
  return first.size() == second.size() && starts_with_bytes(first, second);
}

}  // namespace ripkit
