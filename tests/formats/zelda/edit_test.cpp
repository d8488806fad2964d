#include <rapidcheck.h>

#include <random>

#include "hardware/n64/texel_encoder.hpp"
#include "model/pixels.hpp"
#include "support.hpp"

namespace ripkit::test {
namespace {

using Paint = std::map<std::size_t, Rgba>;

/// The files of a stage after an edit to the first texture of `input`.
struct PackedStage {
  Files files;
  std::vector<Rgba> shown;
  std::string warnings;

  PackedStage(Files originals, const Paint& paint, const std::string& input = "a_scene.zscene")
      : files(std::move(originals)) {
    const Image image = parse(files, input).scene().source_images.at(0);
    ImageEdit edit{{to_rgba(std::get<Pixels>(image.load())), Buffer(std::size_t{image.width} * image.height)},
                   image.origin.record};
    for (const auto& [pixel, color] : paint) {
      edit.pixels.colors()[pixel] = color;
      edit.changed.at(pixel) = 1;
    }
    Parsed result;
    for (const Splice& splice : image.origin.store->put({&edit, 1}, result.diagnostics)) {
      EXPECT_EQ(splice.bytes.size(), splice.old.size);
      Buffer& file = files.at(splice.old.file.substr(splice.old.file.rfind('/') + 1));
      std::ranges::copy(splice.bytes.bytes(), &file.at(splice.old.offset));
    }
    shown.assign_range(edit.pixels.colors());
    warnings = result.warnings();
    EXPECT_EQ(colors_of(parse(files, input).scene().source_images.at(0)), shown);
  }

  Buffer at(Address address, std::size_t size, const std::string& name = "a_scene.zscene") const {
    return {std::from_range, Bytes(files.at(name)).subspan(address & 0xFFFFFFU, size)};
  }
};

Files drawn_files(Stage& stage) {
  set_lists(stage.room, stage.list.one_triangle().end());
  return stage.files();
}

TEST(TextureEdits, GiveTheTexelsOfEachFormat) {
  // The second texel becomes a grey of 0x92 with an alpha of 0xCC; in I4 and I8 the grey is the alpha too.
  for (const auto& [texels, bytes] : std::map<Texels, Buffer>{{rgba32, {0, 0, 0, 0, 0x92, 0x92, 0x92, 0xCC}},
                                                              {rgba16, {0, 0, 0x94, 0xA5, 0}},
                                                              {ia16, {0, 0, 0x92, 0xCC, 0}},
                                                              {ia8, {0, 0x9C, 0}},
                                                              {ia4, {0x09, 0}},
                                                              {i8, {0, 0x92, 0}},
                                                              {i4, {0x09, 0}}}) {
    Stage stage;
    const Address address = stage.scene.add(Buffer(64));
    stage.list.texture(address, {texels, 16, 1});
    const PackedStage packed(drawn_files(stage), {{1, {0x92, 0x92, 0x92, 0xCC}}});
    EXPECT_EQ(packed.at(address, bytes.size()), bytes) << texels;
    EXPECT_EQ(packed.warnings.contains("alpha is lost"), texels == i4 || texels == i8) << texels;
  }
}

TEST(TextureEdits, AColourInAGreyFormatBecomesItsLuminance) {
  Stage stage;
  const Address address = stage.scene.add(Buffer(8));
  stage.list.texture(address, {i8, 8, 1});
  const PackedStage packed(drawn_files(stage), {{0, blue}, {1, white}});
  EXPECT_THAT(packed.at(address, 2), ElementsAre(29, 255));
  EXPECT_THAT(packed.warnings, HasSubstr("its colours are lost"));
}

TEST(TextureEdits, FollowSwappedRows) {
  Stage stage;
  const Address address = stage.scene.add(Buffer(16));
  stage.list.texture(address, {rgba16, 4, 2}, true);
  const PackedStage packed(drawn_files(stage), {{0, red}, {4, blue}});
  EXPECT_EQ(packed.at(address, 16), halves({0xF801, 0, 0, 0, 0, 0, 0x003F, 0}).data());
  EXPECT_EQ(packed.warnings, "");
}

TEST(TextureEdits, ToARepeatGoToItsTexel) {
  Stage stage;
  const Address address = stage.scene.add(halves({1, 1, 1, 1}));
  stage.list.texture(address, {rgba16, 4, 1, Tile::clamp | Tile::mirror}).op(0xF2000000, 7 << 14);
  const PackedStage packed(drawn_files(stage), {{6, red}});
  EXPECT_EQ(packed.at(address, 8), halves({1, 0xF801, 1, 1}).data());
  EXPECT_THAT(packed.warnings, HasSubstr("only 4x1 pixels are stored"));
}

TEST(TextureEdits, LeaveWhatLiesPastTheLoad) {
  Stage stage;
  const Address address = stage.scene.add(halves({1, 1, 1, 1, 1, 1, 1, 1}));
  stage.list.texture(address, {rgba16, 4, 1}).tile({rgba16, 4, 2});
  const PackedStage packed(drawn_files(stage), {{0, red}, {4, red}});
  EXPECT_EQ(packed.at(address, 16), halves({0xF801, 1, 1, 1, 1, 1, 1, 1}).data());
  EXPECT_THAT(packed.warnings, HasSubstr("outside the stored texture"));
}

TEST(TextureEdits, LeaveTheNextThingThatAListLoads) {
  Stage stage;
  const Address address = stage.scene.add(halves({1, 1, 1, 1, 1, 1, 1, 1}));
  stage.list.texture(address, {rgba16, 4, 2});
  List(stage.room).op(0x01001002, address + 8).end();
  const PackedStage packed(drawn_files(stage), {{0, red}, {4, red}});
  EXPECT_EQ(packed.at(address, 16), halves({0xF801, 1, 1, 1, 1, 1, 1, 1}).data());
}

TEST(TextureEdits, GoToEveryCopyAndNameOtherViews) {
  Stage stage;
  const Address in_scene = stage.scene.add(halves({1, 1, 1, 1}));
  const Address in_room = stage.room.add(halves({1, 1, 1, 1}));
  stage.list.texture(in_scene, {rgba16, 4, 1}).one_triangle().texture(in_room, {rgba16, 4, 1}).one_triangle();
  stage.list.texture(in_scene, {ia16, 4, 1});
  const PackedStage packed(drawn_files(stage), {{3, green}});
  EXPECT_EQ(packed.at(in_scene, 8), halves({1, 1, 1, 0x07C1}).data());
  EXPECT_EQ(packed.at(in_room, 8, "a_room_0.zmap"), packed.at(in_scene, 8));
  EXPECT_THAT(packed.warnings, testing::ContainsRegex("change with it: scene_[0-9A-F]{6}_IA16\n"));
}

/// A CI4 texture of black and blue, whose third entry is free, with its first texel painted red.
class PaletteEdits : public testing::Test {
 protected:
  static constexpr Tile tile{ci4, 16, 1};

  PaletteEdits() { stage.list.texture(texels, tile).palette(colors, 4); }

  void expect_shared(const PackedStage& packed) const {
    EXPECT_EQ(packed.at(colors, 8), halves({0x0001, 0x003F, 0, 0}).data());
    EXPECT_EQ(packed.shown[0], black);
    EXPECT_THAT(packed.warnings, HasSubstr("other textures may use its palette"));
  }

  Stage stage;
  Address texels = stage.scene.add(words({0x11000000, 0}));
  Address colors = stage.scene.add(halves({0x0001, 0x003F, 0, 0}));
  Address other = stage.scene.add(words({0x22222222, 0}));
  Paint paint{{0, red}};
};

TEST_F(PaletteEdits, OneOfItsOwnGetsNewColours) {
  const PackedStage packed(drawn_files(stage), paint);
  EXPECT_EQ(packed.at(colors, 8), halves({0x0001, 0x003F, 0xF801, 0}).data());
  EXPECT_THAT(packed.at(texels, 2), ElementsAre(0x21, 0));
  EXPECT_EQ(packed.warnings, "");
}

TEST_F(PaletteEdits, AListThatIsNeverDrawnSharesIt) {
  List(stage.room).texture(other, tile).palette(colors, 4).end();
  expect_shared({drawn_files(stage), paint});
}

TEST_F(PaletteEdits, ATextureThatCodePicksSharesIt) {
  List(stage.room).texture(0x08000000, tile).palette(colors, 4).end();
  expect_shared({drawn_files(stage), paint});
}

TEST_F(PaletteEdits, ATextureThatLoadsNoPaletteSharesIt) {
  List(stage.room).texture(other, tile).end();
  expect_shared({drawn_files(stage), paint});
}

TEST_F(PaletteEdits, TexelsWithASecondPaletteKeepTheirEntries) {
  List(stage.room).texture(texels, tile).palette(other, 4).end();
  expect_shared({drawn_files(stage), paint});
}

TEST_F(PaletteEdits, ALongerLoadSharesItOnlyIfItsTexelsReachIt) {
  const Address low = stage.scene.add(words({0x00010001, 0}));
  const Address high = stage.scene.add(words({0x00010020, 0}));
  List(stage.room).texture(low, {ci8, 8, 1}).palette(colors - 64, 256).end();
  EXPECT_EQ(PackedStage(drawn_files(stage), paint).shown[0], red);
  List(stage.room).texture(high, {ci8, 8, 1}).palette(colors - 64, 256).end();
  expect_shared({stage.files(), paint});
}

TEST_F(PaletteEdits, RoomsThatAreNotSeenMayShareIt) { expect_shared({drawn_files(stage), paint, "a_room_0.zmap"}); }

TEST_F(PaletteEdits, EntriesThatAreLoadedButLieInOtherDataStay) {
  Stage longer;
  const Address indices = longer.scene.add(words({0x11000000, 0}));
  const Address entries = longer.scene.add(halves({0x0001, 0x003F, 0x1234, 0x5678}));
  longer.list.texture(indices, tile).palette(entries, 4);
  const PackedStage packed(drawn_files(longer), paint);
  EXPECT_EQ(packed.at(entries, 8), halves({0x0001, 0x003F, 0x1234, 0x5678}).data());
  EXPECT_THAT(packed.warnings, HasSubstr("more colours than the 2 of its palette"));
}

TEST(TexelEncoder, MakesTheTexelsOfAnyPictureThatTheFormatCanShow) {
  EXPECT_TRUE(rc::check([](std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t count) { return static_cast<std::uint32_t>(random() % count); };
    const auto noise = [&](std::size_t size) {
      Buffer bytes(size);
      std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
      return bytes;
    };
    for (const Texels texels : {rgba16, rgba32, ci4, ci8, ia4, ia8, ia16, i4, i8}) {
      n64::TexelLayout layout{{texels / 4, texels % 4}, 1 + below(7), 1 + below(3), 32, below(2) == 0};
      layout.palette = noise(texels == ci4 ? 32 : 512);
      layout.grey_palette = below(2) == 0;
      const Buffer before = noise(layout.size_in_bytes());
      const Pixels target = to_rgba(n64::decode_texels(layout, noise(before.size())));
      EditedPixels level{to_rgba(n64::decode_texels(layout, before)), Buffer(target.count())};
      std::size_t edits = 0;
      for (std::size_t i = 0; i < target.count(); ++i) {
        if (below(2) == 0 && target.colors()[i].a != 0) {
          level.pixels.colors()[i] = target.colors()[i];
          edits += level.changed[i] = 1;
        }
      }
      const Pixels wanted = level.pixels;
      Buffer after = before;
      const n64::TexelLosses losses = n64::patch_texels(layout, after, {0, layout.palette.size() / 2}, level);

      RC_ASSERT(!(losses.color || losses.alpha || losses.entries));
      RC_ASSERT(std::ranges::equal(level.pixels.bytes(), wanted.bytes()));
      RC_ASSERT(std::ranges::equal(to_rgba(n64::decode_texels(layout, after)).bytes(), wanted.bytes()));
      std::size_t touched = 0;
      for (std::size_t i = 0; i < before.size(); ++i) {
        touched += before[i] != after[i] ? 1 : 0;
      }
      RC_ASSERT(touched <= edits * layout.format.bytes_for(1));
    }
  }));
}

}  // namespace
}  // namespace ripkit::test
