#include "codec/palette.hpp"

#include <rapidcheck.h>

#include <cmath>
#include <random>
#include <set>

#include "model/pixels.hpp"
#include "support/parsed.hpp"

namespace ripkit::test::palettes {
namespace {

constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba green{0, 255, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba clear{0, 0, 0, 0};

/// An indexed picture, and an edit of it.
struct Repainting {
  Pixels indexed;
  EditedPixels level;
  PaletteRules rules{std::bitset<256>().set(), {}};

  Repainting(std::vector<Rgba> palette, const Buffer& indices)
      : indexed(indices.size(), 1, Pixels::Layout::indexed), level{Pixels(1, 1), Buffer(indices.size())} {
    std::ranges::copy(indices, indexed.bytes().begin());
    indexed.palette = std::move(palette);
    level.pixels = to_rgba(indexed);
  }

  void paint(std::size_t pixel, Rgba color) {
    level.pixels.colors()[pixel] = color;
    level.changed[pixel] = 1;
  }

  bool patch() { return patch_indices(indexed, rules, level); }
  Buffer indices() const { return {indexed.bytes().begin(), indexed.bytes().end()}; }
};

TEST(Palette, AColourThatIsThereIsReusedAndANewOneTakesAnUnusedEntry) {
  Repainting edit({red, green, black, blue}, {0, 0, 0, 1});
  edit.paint(0, white);
  edit.paint(1, black);
  EXPECT_TRUE(edit.patch());
  EXPECT_THAT(edit.indexed.palette, ElementsAre(red, green, black, white));
  EXPECT_THAT(edit.indices(), ElementsAre(3, 2, 0, 1));
}

TEST(Palette, RecolouredEntriesStayInTheirSlotsEvenIfTheyAreExchanged) {
  Repainting edit({black, red, green, blue}, {1, 2, 3, 3});
  edit.paint(0, green);
  edit.paint(1, red);
  edit.paint(2, white);
  edit.paint(3, white);
  EXPECT_TRUE(edit.patch());
  EXPECT_THAT(edit.indexed.palette, ElementsAre(black, green, red, white));
  EXPECT_THAT(edit.indices(), ElementsAre(1, 2, 3, 3));
}

TEST(Palette, ASharedOneGivesTheNearestColourOfTheSameOpacity) {
  Repainting edit({clear, white, Rgba{9, 9, 9, 0}}, {0, 1, 2});
  edit.rules.writable.reset();
  edit.paint(0, black);
  edit.paint(1, {255, 255, 255, 0});
  EXPECT_FALSE(edit.patch());
  EXPECT_THAT(edit.indices(), ElementsAre(1, 0, 2));
  EXPECT_THAT(edit.level.pixels.colors(), ElementsAre(white, clear, Rgba{9, 9, 9, 0}));
}

TEST(Palette, TooManyColoursBecomeTheMeansOfTheirGroupsAndAHoleStays) {
  Repainting edit({green, green, green}, Buffer(5));
  edit.paint(0, {200, 0, 0, 255});
  edit.paint(1, {210, 0, 0, 255});
  edit.paint(2, {0, 0, 100, 255});
  edit.paint(3, {0, 0, 120, 255});
  edit.paint(4, clear);
  EXPECT_FALSE(edit.patch());
  const Rgba reddish{205, 0, 0, 255};
  const Rgba bluish{0, 0, 110, 255};
  EXPECT_THAT(edit.level.pixels.colors(), ElementsAre(reddish, reddish, bluish, bluish, clear));
}

TEST(Palette, AGradientComesCloseToTheBestThatSixteenColoursCanDo) {
  constexpr std::size_t side = 32;
  Repainting edit(std::vector(16, blue), Buffer(side * side));
  for (std::size_t i = 0; i < side * side; ++i) {
    edit.paint(i, {static_cast<std::uint8_t>(i % side * 8), static_cast<std::uint8_t>(i / side * 8), 0, 255});
  }
  const Pixels wanted = edit.level.pixels;
  EXPECT_FALSE(edit.patch());
  double squares = 0;
  for (std::size_t i = 0; i < wanted.bytes().size(); ++i) {
    squares += std::pow(wanted.bytes()[i] - edit.level.pixels.bytes()[i], 2);
  }
  // A grid of 4 by 4 cells leaves a variance of 8 * 8 * 63 / 12 on each of two axes.
  EXPECT_LT(squares / (side * side), 1.2 * 2 * 336);
}

Rgba to_four_levels(Rgba color) {
  const auto level = [](std::uint8_t value) { return static_cast<std::uint8_t>((value + 42) / 85 * 85); };
  return {level(color.r), level(color.g), level(color.b), static_cast<std::uint8_t>(color.a < 128 ? 0 : 255)};
}

TEST(Palette, AnyEditKeepsTheRestAndIsExactIfThereIsRoom) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto any_color = [&] { return std::bit_cast<Rgba>(static_cast<std::uint32_t>(random())); };
    const auto key = [](Rgba color) { return color.a == 0 ? 0 : std::bit_cast<std::uint32_t>(color); };
    std::vector<Rgba> palette(1 + random() % 24);
    std::ranges::generate(palette, [&] { return to_four_levels(any_color()); });
    Buffer indices(1 + random() % 30);
    std::ranges::generate(indices, [&] { return static_cast<std::uint8_t>(random() % palette.size()); });
    Repainting edit(palette, indices);
    edit.rules = {std::bitset<256>(random() | random()), to_four_levels};
    std::bitset<256> free = edit.rules.writable;
    std::set<std::uint32_t> needed;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (random() % 3 == 0) {
        free.reset(indices[i]);
      } else {
        edit.paint(i, any_color());
        needed.insert(key(to_four_levels(edit.level.pixels.colors()[i])));
      }
    }
    const Pixels wanted = edit.level.pixels;
    const bool exact = edit.patch();

    RC_ASSERT(edit.indexed.palette.size() == palette.size());
    std::size_t room = 0;
    for (std::size_t entry = 0; entry < palette.size(); ++entry) {
      const Rgba color = edit.indexed.palette[entry];
      RC_ASSERT(color == (free[entry] ? to_four_levels(color) : palette[entry]));
      if (free[entry]) {
        ++room;
      } else {
        needed.erase(key(color));
      }
    }
    RC_ASSERT(exact == (needed.size() <= room));
    const bool has_opaque = std::ranges::contains(edit.indexed.palette, 255, &Rgba::a);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const Rgba shown = edit.level.pixels.colors()[i];
      const Rgba meant = to_four_levels(wanted.colors()[i]);
      RC_ASSERT(shown == edit.indexed.palette.at(edit.indexed.bytes()[i]));
      RC_ASSERT(edit.level.changed[i] != 0 || edit.indexed.bytes()[i] == indices[i]);
      RC_ASSERT(!exact || key(shown) == key(meant));
      RC_ASSERT(!has_opaque || meant.a == 0 || shown.a == 255);
    }
  }));
}

}  // namespace
}  // namespace ripkit::test::palettes
