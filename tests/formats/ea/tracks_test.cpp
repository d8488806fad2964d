#include "builders/ea/tracks.hpp"

#include "builders/canvas.hpp"
#include "ea/scene/polygon_gatherer.hpp"
#include "formats/ea/support.hpp"
#include "model/geometry.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::test {
namespace {

using Points = std::vector<glm::vec3>;
using Uvs = std::vector<glm::vec2>;

Entry plain_picture(const std::string& name, Rgba color = red) {
  return picture_entry(name, build::Canvas(4, 2, color).pixels());
}

/// Opaque, with holes, and translucent.
Buffer three_pictures() {
  return compress(
      0x10, archive_of({plain_picture("road"), plain_picture("tree", clear), plain_picture("mist", {9, 9, 9, 99})}));
}

template <typename Value>
std::vector<Value> by_corner(const Primitive& primitive, const std::vector<Value>& values) {
  std::vector<Value> corners;
  for (const std::uint32_t index : primitive.indices) {
    corners.push_back(values.at(index));
  }
  return corners;
}

Points corner_points(const Primitive& primitive) { return by_corner(primitive, primitive.positions); }
Uvs corner_uvs(const Primitive& primitive) { return by_corner(primitive, primitive.uv_sets.at(0)); }
const Trs& trs_of(const Node& node) { return std::get<Trs>(node.transform); }

std::string picture_name(const Parsed& parsed, std::string_view node) {
  return parsed.scene().images.at(parsed.material(node).base_texture.value().image).name;
}

/// A 1 by 2 m floor.
Points floor_corners() { return {{0, 0, 2}, {1, 0, 2}, {1, 0, 0}, {0, 0, 0}}; }

/// A quarter turn about the game's Y, which takes its +Z to its +X.
std::vector<TrackKey> turning_keys() { return {TrackKey{{1, 2, 3}}, TrackKey{{4, 5, 6}, {0, 11585, 0, 11585}}}; }

FrdFile floor_frd() {
  FrdFile frd{.blocks = std::vector<FrdFile::Block>(1), .textures = {{0}, {1}, {2}}};
  for (const glm::vec3 corner : floor_corners()) {
    frd.blocks[0].vertices.push_back({corner, {255, 128, 0, 7}});
  }
  frd.blocks[0].lists[4] = TrackFaces(1);
  return frd;
}

Parsed parse_frd(const FrdFile& frd, const Options& options = {}) {
  return parse({{"t.frd", frd.bytes()}, {"T0.qfs", three_pictures()}}, "t.frd", options);
}

TEST(Frd, MirrorsZAndShowsTheBakedLight) {
  const Parsed parsed = parse_frd(floor_frd());
  const Primitive& floor = parsed.primitive("terrain");
  EXPECT_EQ(corner_points(floor), (Points{{0, 0, -2}, {1, 0, 0}, {1, 0, -2}, {0, 0, -2}, {0, 0, 0}, {1, 0, 0}}));
  EXPECT_EQ(corner_uvs(floor), (Uvs{{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}}));
  EXPECT_EQ(floor.positions.size(), 4);
  EXPECT_TRUE(is_near(glm::vec3(floor.colors.at(0)), {1, 0.21586F, 0}));
  EXPECT_EQ(floor.colors.at(0).a, 1);
  EXPECT_TRUE(parsed.material("terrain").unlit);
  EXPECT_EQ(picture_name(parsed, "terrain"), "000_road");
  EXPECT_EQ(parsed.warnings(), "");
}

TEST(Frd, MakesEachMaterialAndImageOnce) {
  FrdFile frd = floor_frd();
  frd.textures.push_back({0});
  frd.textures.push_back({.picture = 0, .flags = 2});
  frd.blocks[0].lists[5] = {{.texture = 1}, {.texture = 2}, {.texture = 3}, {.flags = 0x10}, {.texture = 4}};
  const Parsed parsed = parse_frd(frd);
  const std::vector<Material>& materials = parsed.scene().materials;
  EXPECT_EQ(parsed.scene().images.size(), 3);
  ASSERT_EQ(materials.size(), 5);
  EXPECT_EQ(materials[0].alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(materials[1].alpha_mode, AlphaMode::mask);
  EXPECT_EQ(materials[2].alpha_mode, AlphaMode::blend);
  EXPECT_TRUE(materials[3].double_sided && !materials[0].double_sided);
  EXPECT_EQ(materials[4].alpha_mode, AlphaMode::blend);
  EXPECT_EQ(materials[4].base_color.a, 0.25F);
}

TEST(Frd, WeldsOnlyVerticesThatAreAlike) {
  FrdFile frd = floor_frd();
  frd.blocks[0].vertices.push_back({floor_corners()[0], blue});
  frd.blocks[0].lists[5] = {{.vertices = {4, 1, 2, 2}}};
  const Parsed parsed = parse_frd(frd);
  EXPECT_EQ(parsed.triangles(), 3);
  EXPECT_EQ(parsed.primitive("terrain").positions.size(), 5);
}

TEST(Frd, LevelsOfDetailChangeOnlyTheTerrain) {
  FrdFile frd = floor_frd();
  frd.blocks[0].lists = {TrackFaces(1), TrackFaces(2), TrackFaces(4), TrackFaces(8), TrackFaces(16), TrackFaces(32)};
  frd.blocks[0].layers[3] = TrackFaces(64);
  EXPECT_EQ(parse_frd(frd).triangles(), 2 * (48 + 64));
  EXPECT_EQ(parse_frd(frd, {.lod = 1}).triangles(), 2 * (12 + 64));
  EXPECT_EQ(parse_frd(frd, {.lod = 2}).triangles(), 2 * (3 + 64));
}

TEST(Frd, PlacedObjectsSwapTheirVerticesAndMove) {
  FrdFile frd = floor_frd();
  frd.objects = {{frd.blocks[0].vertices, TrackFaces(1), {TrackKey{{7, 8, 9}}}},
                 {frd.blocks[0].vertices, TrackFaces(1), turning_keys(), 16}};
  const Parsed parsed = parse_frd(frd);
  EXPECT_EQ(corner_points(parsed.primitive("object.0")),
            (Points{{1, 0, -2}, {0, 0, 0}, {0, 0, -2}, {1, 0, -2}, {1, 0, 0}, {0, 0, 0}}));
  EXPECT_EQ(trs_of(parsed.node("object.0")).translation, glm::vec3(7, 8, -9));
  EXPECT_EQ(trs_of(parsed.node("object.1")).translation, glm::vec3(1, 2, -3));
  ASSERT_EQ(parsed.scene().animations.size(), 1);
  const Animation& animation = parsed.scene().animations[0];
  const Channel& channel = animation.channels.at(0);
  EXPECT_EQ(animation.frames_per_second, 4);
  EXPECT_EQ(parsed.scene().nodes.at(channel.node).name, "object.1");
  EXPECT_EQ(channel.translations, (Points{{1, 2, -3}, {4, 5, -6}}));
  EXPECT_TRUE(is_near(channel.rotations.at(1) * glm::vec3(0, 0, -1), {1, 0, 0}));

  frd.objects[1].delay = 0;
  EXPECT_THAT(parse_frd(frd).warnings(), HasSubstr("object.1 stands still"));
}

TEST(Frd, LanesAndLightsComeOnRequest) {
  FrdFile frd = floor_frd();
  frd.textures.push_back({.picture = 5, .is_lane = true});
  frd.blocks[0].lists[6] = {{.texture = 3}};
  frd.blocks[0].lights = {glm::vec3(1, 2, 3)};
  const Parsed plain = parse_frd(frd);
  EXPECT_FALSE(plain.has_node("lanes") || plain.has_node("lights"));
  EXPECT_THAT(plain.notes(), testing::AllOf(HasSubstr("--with roads"), HasSubstr("--with lights")));
  EXPECT_EQ(plain.warnings(), "");

  const Parsed all = parse({{"Tracks/Trk000/t.frd", frd.bytes()},
                            {"Tracks/Trk000/t0.qfs", three_pictures()},
                            {"Render/pc/sfx.fsh", archive_of({plain_picture("lin5")})}},
                           "Tracks/Trk000/t.frd", {.layers = {Layer::roads, Layer::lights}});
  EXPECT_EQ(picture_name(all, "lanes"), "000_lin5");
  EXPECT_EQ(trs_of(all.node("light.0")).translation, glm::vec3(1, 2, -3));
  EXPECT_THAT(all.warnings(), HasSubstr("unconfirmed"));
}

TEST(Frd, MissingOrDamagedPicturesCostOnlyTheTextures) {
  FrdFile frd = floor_frd();
  frd.blocks[0].lists[5] = {{.texture = 1}, {.texture = 2}};
  const Parsed alone = parse("t.frd", frd.bytes());
  EXPECT_EQ(alone.triangles(), 6);
  EXPECT_THAT(alone.scene().images, IsEmpty());
  ASSERT_EQ(alone.diagnostics.messages().size(), 1);
  EXPECT_THAT(alone.warnings(), HasSubstr("missing-companion: t0.QFS not found"));

  Buffer archive = archive_of({plain_picture("road"), plain_picture("tree")});
  archive.resize(archive.size() - 9);
  const Parsed cut = parse({{"t.frd", frd.bytes()}, {"t0.qfs", archive}}, "t.frd");
  EXPECT_EQ(cut.triangles(), 6);
  EXPECT_EQ(cut.scene().images.size(), 1);
  EXPECT_THAT(cut.warnings(), testing::AllOf(HasSubstr("001_tree"), HasSubstr("lacks picture 2")));
}

TEST(Frd, RefusesWhatItCannotRead) {
  FrdFile frd = floor_frd();
  const Buffer sound = frd.bytes();
  EXPECT_THAT(parse("t.frd", Writer().bytes(sound).patch_u32(32, 7).data()).errors(), HasSubstr("High Stakes"));
  EXPECT_THAT(parse("t.frd", Buffer(200, 0x80)).errors(), HasSubstr("unknown layout"));
  EXPECT_THAT(parse("t.frd", Buffer(sound.begin(), sound.end() - 1)).errors(), HasSubstr("texture count"));
  EXPECT_EQ(format_of("speaker.frd", buffer_of("20 85.2 0\n25 86.1 0\n")), "foreign");
  frd.blocks[0].lists[4][0].vertices.w = 4;
  EXPECT_THAT(parse_frd(frd).errors(), HasSubstr("block 0: there is no vertex 4"));
  frd.blocks[0].lists[4][0] = {.texture = 3};
  EXPECT_THAT(parse_frd(frd).errors(), HasSubstr("there is no texture 3"));
}

TEST(Frd, ItsArchiveIsStillConvertedAndOnlyOnce) {
  const Workspace space({{"in/t.frd", floor_frd().bytes()},
                         {"in/t0.qfs", three_pictures()},
                         {"in/t.col", ColFile{.textures = {glm::uvec2(0)}, .texture_size = 8}.bytes()}});
  Batch batch = space.batch({"in"});
  batch.target = Target::png;
  convert(batch);
  EXPECT_THAT(space.names("out"), ElementsAre("t0_qfs/000_road.png", "t0_qfs/001_tree.png", "t0_qfs/002_mist.png"));
  EXPECT_THAT(parse_frd(floor_frd()).notes(), HasSubstr("its textures come from T0.qfs"));
}

TrkFile floor_trk() {
  TrkFile trk{std::vector<TrkFile::Block>(2)};
  trk.blocks[0].centre = {10, 0, 20};
  trk.blocks[1] = {.centre = {10, 0, 0}, .vertices = floor_corners(), .shared = 2};
  trk.blocks[1].lists[4] = TrackFaces(1);
  return trk;
}

Parsed parse_trk(const TrkFile& trk, const ColFile& col, const Options& options = {}) {
  return parse({{"t.trk", trk.bytes()}, {"t.col", col.bytes()}, {"t0.qfs", three_pictures()}}, "t.trk", options);
}

TEST(Trk, TheFirstVerticesBelongToTheNextBlock) {
  const Parsed parsed = parse_trk(floor_trk(), {{glm::uvec2(1, 0x10)}});
  EXPECT_EQ(corner_points(parsed.primitive("terrain")),
            (Points{{10, 0, -22}, {11, 0, -22}, {11, 0, 0}, {10, 0, -22}, {11, 0, 0}, {10, 0, 0}}));
  EXPECT_EQ(picture_name(parsed, "terrain"), "001_tree");
  EXPECT_TRUE(parsed.material("terrain").double_sided);
  EXPECT_EQ(parsed.material("terrain").base_texture.value().sampler, (Sampler{Wrap::clamp, Wrap::clamp}));
  EXPECT_EQ(parsed.warnings(), "");
}

TEST(Trk, FlagsTurnThePicture) {
  const auto first_uvs = [](unsigned flags) {
    Uvs uvs = corner_uvs(parse_trk(floor_trk(), {{glm::uvec2(0, flags)}}).primitive("terrain"));
    uvs.resize(2);
    return uvs;
  };
  EXPECT_EQ(first_uvs(0x160), (Uvs{{1, 0}, {0, 0}}));
  EXPECT_EQ(first_uvs(0x300), (Uvs{{0, 0}, {0, 1}}));
  EXPECT_EQ(first_uvs(0x500), (Uvs{{0, 1}, {1, 1}}));
  EXPECT_EQ(first_uvs(0x900), (Uvs{{1, 1}, {1, 0}}));
}

TEST(Trk, HasLevelsOfDetailAndObjectsThatShareModels) {
  TrkFile trk = floor_trk();
  trk.blocks[1].lists = {TrackFaces(1), TrackFaces(2), TrackFaces(4), TrackFaces(8), TrackFaces(16), TrackFaces(32)};
  const TrkObjects::Model model{floor_corners(), TrackFaces(1)};
  trk.blocks[0].scenery = {{model}, {{0, {TrackKey{}}}, {0, {TrackKey{{7, 8, 9}}}}}};
  const ColFile col{{glm::uvec2(0)}, {{model}, {{0, turning_keys(), 32}}}, floor_corners()};
  const Parsed parsed = parse_trk(trk, col);
  EXPECT_EQ(parsed.triangles(), 2 * (48 + 3));
  EXPECT_EQ(parse_trk(trk, col, {.lod = 2}).triangles(), 2 * (3 + 3));
  EXPECT_EQ(parsed.node("object.0").mesh, parsed.node("object.1").mesh);
  EXPECT_EQ(trs_of(parsed.node("object.1")).translation, glm::vec3(7, 8, -9));
  EXPECT_EQ(parsed.scene().animations.at(0).name, "object.2.path");
  EXPECT_EQ(parsed.scene().animations.at(0).frames_per_second, 2);
  EXPECT_THAT(parse_trk(trk, col, {.layers = {Layer::paths}}).primitive("centre_line").indices,
              ElementsAre(0, 1, 2, 3, 0));
}

TEST(Trk, IsUntexturedWithoutTheRightCol) {
  const Parsed alone = parse("t.trk", floor_trk().bytes());
  EXPECT_EQ(alone.triangles(), 2);
  EXPECT_EQ(alone.diagnostics.messages().size(), 1);
  EXPECT_THAT(alone.warnings(), HasSubstr("t.COL not found"));
  const Parsed third = parse_trk(floor_trk(), {.textures = {glm::uvec2(0)}, .texture_size = 8});
  EXPECT_THAT(third.scene().images, IsEmpty());
  EXPECT_THAT(third.warnings(), HasSubstr("belongs to Need for Speed III"));
  EXPECT_THAT(parse_trk(floor_trk(), {}).warnings(), HasSubstr("too few texture entries"));
}

TEST(Trk, RefusesWhatItCannotRead) {
  TrkFile trk = floor_trk();
  const Buffer sound = trk.bytes();
  EXPECT_THAT(parse("t.trk", Writer().bytes(sound).patch_u32(4, 23).data()).errors(), HasSubstr("version 23"));
  trk.blocks[1].lists[0] = TrackFaces(99);
  // The group's two offsets, at 72 and 76, both lead to the larger block.
  const Buffer large = trk.bytes();
  const Buffer twice = Writer().bytes(large).patch(72, large.at(76)).data();
  EXPECT_THAT(parse("t.trk", twice).errors(), HasSubstr("overlaps"));
  trk.blocks[0].scenery.objects = {{3, {TrackKey{}}}};
  EXPECT_THAT(parse("t.trk", trk.bytes()).errors(), HasSubstr("block 0: there is no model 3"));
}

TEST(NfsTracks, CountPolygonsOverAllMeshes) {
  Scene scene;
  ripkit::ea::PolygonGatherer polygons(scene);
  const ripkit::ea::GameQuad quad{};
  for (std::uint64_t i = 0; i < limits::nfs_polygons; ++i) {
    polygons.add(quad, 0);
  }
  polygons.finish_mesh("first");
  EXPECT_THAT(error_of([&] { polygons.add(quad, 0); }), HasSubstr("1000001 polygons is past the limit"));
}

TEST(NfsTracks, LeaveOtherProgramsFilesAlone) {
  EXPECT_EQ(format_of("roads.trk", buffer_of("1\n\n0\n")), "vdrift-roads");
  EXPECT_EQ(format_of("fibres.trk", Writer().text("TRACK", 1000).data()), "foreign");
  EXPECT_EQ(format_of("mesh.tri", Writer().u32(17).zeros(17 * 36).data()), "foreign");
  EXPECT_EQ(format_of("t.col", ColFile{}.bytes()), "foreign");
}

OripFace side_panel() {
  return {"side", {{-128, 0, 256}, {-128, 64, 256}, {-128, 64, 0}}, 0, {{0, 2}, {1, 0}, {4, 0}}};
}

Buffer cfm_with(const std::vector<OripFace>& faces, const std::vector<Entry>& pictures) {
  return wwww_of({orip_of(faces), archive_of(pictures), orip_of({side_panel(), side_panel()}),
                  archive_of({plain_picture("side", blue)})});
}

/// The car, without the archives of its pictures.
Parsed parse_cfm(const Buffer& cfm, const Options& options = {}) {
  Parsed parsed = parse("a.cfm", cfm, options);
  std::erase_if(parsed.assets, [](const Loaded& loaded) { return !loaded.asset.scene; });
  return parsed;
}

TEST(Cfm, FacesPlusZWithItsWheelsAtTheirPivots) {
  const OripFace wheel{"", {{-128, 0, 96}, {-128, 64, 96}, {-128, 64, 160}, {-128, 0, 160}}, 3};
  const Parsed parsed = parse_cfm(cfm_with({side_panel(), wheel}, {plain_picture("side"), plain_picture("tyr1")}));
  EXPECT_EQ(corner_points(parsed.primitive("body")), (Points{{1, 0, 2}, {1, 0.5F, 2}, {1, 0.5F, 0}}));
  EXPECT_EQ(corner_uvs(parsed.primitive("body")), (Uvs{{0, 1}, {0.25F, 0}, {1, 0}}));
  EXPECT_EQ(trs_of(parsed.node("wheel.fl")).translation, glm::vec3(1, 0.25F, 1));
  EXPECT_EQ(parsed.primitive("wheel.fl").positions.at(0), glm::vec3(0, -0.25F, -0.25F));
  EXPECT_EQ(corner_uvs(parsed.primitive("wheel.fl")), (Uvs{{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}}));
  EXPECT_EQ(picture_name(parsed, "wheel.fl"), "001_tyr1");
  EXPECT_TRUE(parsed.material("wheel.fl").double_sided);
  EXPECT_EQ(parsed.warnings(), "");
}

TEST(Cfm, TheSecondPairOfMembersIsLodOne) {
  const Parsed parsed = parse_cfm(cfm_with({side_panel()}, {plain_picture("side")}), {.lod = 1});
  EXPECT_EQ(parsed.triangles(), 2);
  EXPECT_EQ(colors_of(parsed.scene().images.at(0)).at(0), blue);
}

TEST(Cfm, TailLampsAreDarkRedInTheModelAndAsStoredInThePng) {
  OripFace panel = side_panel();
  panel.picture = "rsid";
  Buffer palette(768);
  palette[3 * 254 + 1] = 255;
  const Buffer cfm = cfm_with({panel}, {{"rsid", {{0x7B, 1, 1, {254}}, {0x24, 256, 1, palette}}}});
  EXPECT_THAT(colors_of(parse_cfm(cfm).scene().images.at(0)), ElementsAre(Rgba{128, 0, 0, 255}));
  const Parsed all = parse("a.cfm", cfm);
  EXPECT_THAT(image_names(all), ElementsAre("1/000_rsid", "3/000_side"));
  EXPECT_THAT(colors_of(all.assets.at(1).asset.images.at(0)), ElementsAre(green));
}

TEST(Cfm, ADamagedModelLeavesThePictures) {
  const Buffer pictures = archive_of({plain_picture("side")});
  const Buffer model = orip_of({side_panel()});
  const auto parse_patched = [&](std::size_t offset, std::uint64_t value) {
    return parse("a.cfm", wwww_of({Writer().bytes(model).patch_u32(offset, value).data(), pictures, model, pictures}));
  };
  EXPECT_THAT(parse_patched(16, 2).errors(), HasSubstr("there is no vertex 2"));
  EXPECT_EQ(image_names(parse_patched(16, 2)).size(), 2);
  EXPECT_THAT(parse_patched(36, limits::nfs_polygons + 1).errors(), HasSubstr("1000001 polygons is past the limit"));
}

Buffer road_fam(const std::string& strip = "B000", const std::string& board = "0000") {
  const Buffer strips = archive_of({plain_picture(strip)});
  const Buffer boards = archive_of({plain_picture(board)});
  const Buffer model = wwww_of({orip_of({side_panel()}), archive_of({plain_picture("side")})});
  return wwww_of({wwww_of({strips, strips}), wwww_of({boards, boards}), boards, wwww_of({model})});
}

Parsed parse_tri(const TriFile& tri, const Buffer& fam = road_fam()) {
  return parse({{"MISC/a.tri", tri.bytes()}, {"ETRACKFM/A_001.FAM", fam}}, "MISC/a.tri");
}

TEST(Tri, StripsJoinTheRowsAndFaceUp) {
  const Parsed parsed = parse_tri({{{.texture = 4}, {.texture = 5, .has_fence = true}}});
  const Points corners = corner_points(parsed.primitive("terrain"));
  const Uvs uvs = corner_uvs(parsed.primitive("terrain"));
  ASSERT_EQ(corners.size(), 4 * 10 * 6);  // the second chunk has no picture
  EXPECT_THAT(std::span(corners).first(3), ElementsAre(glm::vec3(0), glm::vec3(1, 0, 0), glm::vec3(1, 0, -6)));
  EXPECT_THAT(std::span(uvs).subspan(60, 3), ElementsAre(glm::vec2(0.5F, 1), glm::vec2(0.5F, 0), glm::vec2(1, 0)));
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    EXPECT_EQ(face_normal(corners[i], corners[i + 1], corners[i + 2]), glm::vec3(0, 6, 0));
  }
  EXPECT_EQ(box_of(corners).min, glm::vec3(-5, 0, -24));
  EXPECT_EQ(picture_name(parsed, "terrain"), "0.1_000_B000");
  EXPECT_EQ(parsed.material("terrain").base_texture.value().sampler, (Sampler{Wrap::repeat, Wrap::clamp}));
  EXPECT_THAT(parsed.notes(), HasSubstr("fences"));
  EXPECT_EQ(parsed.warnings(), "");
}

TEST(Tri, ALaneBeginsOrEndsInATriangle) {
  const Points begins = corner_points(parse_tri({{{.texture = 4, .mode = 0}, {4}}}).primitive("terrain"));
  ASSERT_EQ(begins.size(), 3 * (7 * 20 - 1));
  EXPECT_THAT(std::span(begins).first(3), ElementsAre(glm::vec3(1, 0, 0), glm::vec3(1, 0, -6), glm::vec3(0, 0, -6)));
  const Points ends = corner_points(parse_tri({{{.texture = 4, .mode = 2}, {4}}}).primitive("terrain"));
  ASSERT_EQ(ends.size(), 3 * (7 * 20 - 1));
  EXPECT_THAT(std::span(ends).subspan(180, 3),
              ElementsAre(glm::vec3(0, 0, -18), glm::vec3(1, 0, -18), glm::vec3(1, 0, -24)));
}

TEST(Tri, PropsAreTurnedByHeadingAndAngle) {
  const Parsed parsed = parse_tri({.chunks = {{4}},
                                   .kinds = {{.type = 4, .ids = {4, 0}}, {.type = 1}},
                                   .props = {{1, 0, 32, {7, 1, 2}}, {2, 0}, {0, 1}, {9, 0}, {-1}, {0, 0}},
                                   .heading = 0xC800});
  const Trs& board = trs_of(parsed.node("object.0"));
  EXPECT_EQ(board.translation, glm::vec3(7, 1, -8));
  EXPECT_TRUE(is_near(board.rotation * glm::vec3(1, 0, 0), {0, 0, 1}));
  EXPECT_EQ(corner_points(parsed.primitive("object.0")),
            (Points{{-1, 3, 0}, {1, 0, 0}, {1, 3, 0}, {-1, 3, 0}, {-1, 0, 0}, {1, 0, 0}}));
  EXPECT_EQ(picture_name(parsed, "object.0"), "1.1_000_0000");
  EXPECT_EQ(parsed.node("object.0").mesh, parsed.node("object.1").mesh);
  EXPECT_EQ(parsed.primitive("object.2").positions.at(0), glm::vec3(-8, 0, -16));
  EXPECT_FALSE(parsed.has_node("object.3"));
  EXPECT_THAT(parsed.warnings(), HasSubstr("1 prop whose row or kind does not exist"));
}

TEST(Tri, ACircuitIsClosedAndUnconfirmed) {
  const Parsed parsed = parse_tri({.chunks = {{4}}, .kinds = {{.ids = {8, 0}}}, .props = {{0, 0}}, .is_circuit = true},
                                  road_fam("01B0", "0200"));
  EXPECT_EQ(parsed.triangles(), 4 * 20 + 2);
  EXPECT_EQ(picture_name(parsed, "terrain"), "0.0_000_01B0");
  EXPECT_EQ(picture_name(parsed, "object.0"), "1.0_000_0200");
  EXPECT_THAT(parsed.warnings(), HasSubstr("unconfirmed"));
}

TEST(Tri, IsUntexturedWithoutItsFamAndFailsIfCut) {
  Buffer bytes = TriFile{.chunks = {{4}}, .kinds = {{4}, {1}}, .props = {{0, 0}, {0, 1}}}.bytes();
  const Parsed alone = parse("a.tri", bytes);
  EXPECT_EQ(alone.triangles(), 3 * 20 + 2);
  EXPECT_EQ(std::ranges::count(alone.diagnostics.messages(), Level::warning, &Message::level), 1);
  bytes.resize(5000);
  EXPECT_THAT(parse("a.tri", bytes).errors(), HasSubstr("props"));
}

TEST(Tri, APropInAFamIsNoCar) {
  for (const Loaded& loaded : parse("a.fam", road_fam()).assets) {
    EXPECT_FALSE(loaded.asset.scene) << loaded.member;
  }
}

}  // namespace
}  // namespace ripkit::test
