#include "builders/zelda/rom.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support.hpp"
#include "support/workspace.hpp"
#include "zelda/files/yaz0.hpp"

namespace ripkit::test {
namespace {

RomLevel level_of(int triangles, Address texture = 0) {
  return {scene_with_rooms(2).bytes(), {room_with_triangles(triangles, texture), room_with_triangles(1)}};
}

RomPlan three_scenes() { return {.levels = {{0, level_of(1)}, {0x55, level_of(2)}, {0x70, level_of(3)}}}; }

std::vector<std::string> members_of(const Parsed& parsed) {
  std::vector<std::string> names;
  std::ranges::transform(parsed.assets, std::back_inserter(names), &Loaded::member);
  return names;
}

const auto are_the_three_scenes =
    ElementsAre("000_Deku_Tree/ydan_scene", "085_Kokiri_Forest/spot04_scene", "112/112_scene");

TEST(Yaz0, CopiesMayOverlapAndBeLong) {
  const Buffer packed =
      big_endian().text("Yaz0").u32(26).zeros(8).u8(0xC8).text("ab").u16(0x2001).u16(0).u8(1).text("c").data();
  EXPECT_EQ(chars_of(zelda::unpack_yaz0(packed).bytes()), "ababab" + std::string(19, 'b') + "c");
}

TEST(Yaz0, DamageIsRefused) {
  const auto error_for = [](std::uint32_t size, const Writer& data) {
    return error_of(
        [&] { zelda::unpack_yaz0(big_endian().text("Yaz0").u32(size).zeros(8).bytes(data.data()).data()); });
  };
  EXPECT_THAT(error_for(9, halves({0x0010, 0x0500})), HasSubstr("copies from 6 bytes back, but only 0 are unpacked"));
  EXPECT_THAT(error_for(9, halves({0xFF41})), HasSubstr("truncated"));
  EXPECT_THAT(error_for(1 << 20, halves({0xFF41})), HasSubstr("18 bytes of Yaz0 cannot unpack to 1048576"));
  EXPECT_THAT(error_for(0xFFFFFFFF, Writer()), HasSubstr("limit"));
}

RC_GTEST_PROP(Yaz0, AHeadIsTheStartOfTheWhole, (Buffer plain, std::uint8_t size)) {
  for (std::uint8_t& byte : plain) {
    byte %= 3;
  }
  const Source packed("x", Blob::own(yaz0_of(plain)));
  RC_ASSERT(chars_of(zelda::read_plain(packed).bytes()) == chars_of(plain));
  RC_ASSERT(chars_of(zelda::read_plain_head(packed, size).bytes()) == chars_of(plain).substr(0, size));
}

TEST(Rom, GivesEverySceneInAnyByteOrderPackedOrNot) {
  RomPlan plan = three_scenes();
  for (const std::size_t group : {1, 2, 4}) {
    for (const bool packed : {false, true}) {
      plan.packed = packed;
      plan.boot_size += 0x530;
      const Parsed parsed = parse("game.bin", byte_swapped(rom_of(plan), group));
      EXPECT_EQ(parsed.errors() + parsed.warnings(), rom_warning);
      ASSERT_THAT(members_of(parsed), are_the_three_scenes);
      EXPECT_EQ(parsed.assets[1].asset.scene->meshes.at(0).primitives.at(0).indices.size(), 6);
    }
  }
}

TEST(Rom, TheIQuesFirstFileIsShorter) {
  RomPlan plan = three_scenes();
  plan.first_file_size = 0x1050;
  EXPECT_THAT(members_of(parse("ique.z64", rom_of(plan))), are_the_three_scenes);
}

TEST(Rom, ACutRoomFails) {
  RomPlan plan = three_scenes();
  plan.levels[0].rooms[0].resize(plan.levels[0].rooms[0].size() - 32);
  for (const bool packed : {false, true}) {
    plan.packed = packed;
    EXPECT_THAT(parse("game.z64", rom_of(plan)).errors(), testing::ContainsRegex("ydan_room_0.zmap: .*cut off"));
  }
}

TEST(Rom, AModMayMoveTheTableChangeTheHeaderAndLeaveScenesOut) {
  RomPlan plan = three_scenes();
  plan.moves_scene_table = true;
  plan.game_code = "NXXE";
  EXPECT_THAT(members_of(parse("mod.z64", rom_of(plan))), are_the_three_scenes);
  plan.unlisted = {level_of(1)};
  EXPECT_THAT(members_of(parse("mod.z64", rom_of(plan))).at(3), testing::MatchesRegex("unlisted/[0-9A-F]{8}_scene"));
}

TEST(Rom, SuppliesKeepFilesAndMajorasTextures) {
  LevelFile scene = scene_with_rooms(2);
  scene.command(0x07, 0, 3).command(0x11, 2, 0);
  RomPlan plan{.levels = {{0, level_of(1, 0x04000000)}, {7, level_of(1, 0x05000000)}, {8, level_of(1, 0x06000000)}},
               .majora = true,
               .packed = true,
               .objects = {20, Buffer(32)},
               .texture_files = {8, Buffer(32)}};
  plan.levels[7].scene = plan.levels[8].scene = scene.bytes();
  plan.objects[0] = halves({0xF801}).zeros(30).data();
  plan.objects[2] = halves({0x07C1}).zeros(30).data();
  plan.texture_files[1] = halves({0x003F}).zeros(30).data();
  const Parsed parsed = parse("mm.z64", rom_of(plan));
  EXPECT_EQ(parsed.warnings(), rom_warning);
  EXPECT_EQ(members_of(parsed).at(0), "000_Southern_Swamp_Clear/Z2_20SICHITAI2");
  std::vector<Rgba> colors;
  for (const Loaded& loaded : parsed.assets) {
    colors.push_back(colors_of(loaded.asset.scene->images.at(0))[0]);
  }
  EXPECT_THAT(colors, ElementsAre(red, green, blue));
}

TEST(Rom, GivesTheSameModelAsTheFilesExtractedFromIt) {
  RomPlan plan{.levels = {{0, level_of(2, 0x04000000)}}, .packed = true, .objects = {20, Buffer(32)}};
  plan.objects[0] = halves({0xF801}).zeros(30).data();
  const Workspace workspace({{"game.z64", rom_of(plan)}});
  ASSERT_TRUE(extract(workspace.batch({"game.z64"})).succeeded());
  const Parsed loose = parse(workspace.tree("out/game_z64"), "000_Deku_Tree/ydan_scene.zscene");
  EXPECT_EQ(loose.errors() + loose.warnings(), "");
  EXPECT_EQ(colors_of(image_of(loose))[0], red);
  expect_same_model(loose.scene(), parse("game.z64", rom_of(plan)).scene());
}

TEST(Rom, ItsCodeTellsWhichReleasesDayTextureToTake) {
  LevelFile scene = scene_with_rooms(1);
  scene.add(Buffer(0x0200BA08 - scene.next()));
  scene.add(halves({0x003F}).zeros(14).u16(0xF801).zeros(30));
  const RomPlan plan{.levels = {{0, {scene.bytes(), {room_with_triangles(1, 0x08000000)}, 19}}},
                     .more_code = words({0x0200CA18, 0x0200BA18}).data()};
  EXPECT_EQ(colors_of(image_of(parse("game.z64", rom_of(plan))))[0], red);
}

TEST(Rom, OtherGamesAreForeignAndDamageFails) {
  RomPlan plan = three_scenes();
  Buffer rom = rom_of(plan);
  rom.resize(rom.size() - 16);
  const Parsed cut = parse("cut.z64", rom);
  EXPECT_THAT(cut.errors(), HasSubstr("which costs 1 file"));
  EXPECT_EQ(cut.assets.size(), 2);
  rom.resize(0x1000);
  EXPECT_THAT(parse("cut.z64", rom).errors(), HasSubstr("the file table"));
  rom[0x3C] = 'S';
  EXPECT_EQ(format_of("other.z64", rom), "foreign");

  plan.packed = true;
  rom = rom_of(plan);
  rom[chars_of(rom).rfind("Yaz0")] = 'L';
  EXPECT_THAT(parse("lzo.z64", rom).errors(), HasSubstr("not with Yaz0; decompress the ROM"));
}

TEST(Rom, SelectDumpAndExtractWorkOnIt) {
  RomPlan plan = three_scenes();
  plan.packed = true;
  const Workspace workspace({{"game.n64", byte_swapped(rom_of(plan), 4)}});
  EXPECT_THAT(workspace.dump("game.n64"), testing::AllOf(HasSubstr("byte order: n64"), HasSubstr("Kokiri Forest")));

  Batch batch = workspace.batch({"game.n64"});
  batch.options.select = {"*kokiri*"};
  EXPECT_TRUE(convert(batch).succeeded());
  EXPECT_THAT(workspace.names("out"), ElementsAre("game_n64/085_Kokiri_Forest/spot04_scene.glb"));

  batch.output = workspace.path("files");
  EXPECT_TRUE(extract(batch).succeeded());
  const Files files = workspace.tree("files/game_n64/085_Kokiri_Forest");
  EXPECT_EQ(files.size(), 3);
  EXPECT_TRUE(chars_of(files.at("spot04_room_0.zmap")).starts_with(chars_of(room_with_triangles(2))));
  EXPECT_EQ(parse(files, "spot04_scene.zscene").triangles(), 3);
}

}  // namespace
}  // namespace ripkit::test
