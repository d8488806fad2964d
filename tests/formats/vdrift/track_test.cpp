#include <atomic>

#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/files.hpp"
#include "model/geometry.hpp"
#include "support/memory_companions.hpp"
#include "support/workspace.hpp"

namespace ripkit::test {
namespace {

using build::vdrift::joe_of;

/// One patch, 3 m square and 1 m up, with its front edge at the game's y = 3.
std::string roads() {
  std::string text = "1\n1\n";
  for (int point = 0; point < 16; ++point) {
    text += std::to_string(3 - point / 4) + " 1 " + std::to_string(point % 4) + "\n";
  }
  return text;
}

class Track : public testing::Test {
 protected:
  Track() {
    const Buffer mesh = joe_of(build::quad({1, 3, -2}, {1, 0, 0}, {0, -1, 0}));
    files["tracks/t/objects/objects.jpk"] = build::vdrift::pack_of({{"a.joe", mesh}, {"b.joe", mesh}});
    files["tracks/t/objects/a.joe"] = joe_of(build::box({0, 0, 0}, {1, 1, 1}));
    files["trackparts/props/c.joe"] = mesh;
    for (const char* name : {"tracks/t/objects/a.bmp.png", "trackparts/props/c.png"}) {
      files[name] = build::png_of(build::Canvas(1, 1, {1, 2, 3, 4}).pixels());
    }
    put("track.txt", "cull faces = on\nstart position 0 = 1,2,3\nstart orientation 0 = 0,90,0\n");
    put("objects/list.txt", "17\na.joe a.bmp.png 1 0 0 0 1 0 0 1 1 1 1 0 0 0 1\n");
  }

  void put(const std::string& name, const std::string& text) { files["tracks/t/" + name] = buffer_of(text); }
  Parsed from(const std::string& name = "track.txt") const { return parse(files, "tracks/t/" + name, options); }

  Files files;
  Options options;
};

TEST_F(Track, TakesMeshesFromThePackFirstAndCutsOutByTheImagesHeader) {
  const Parsed track = from();
  EXPECT_EQ(track.triangles(), 2);
  EXPECT_EQ(track.material("a").alpha_mode, AlphaMode::mask);
  EXPECT_FALSE(track.material("a").double_sided);
  EXPECT_THAT(track.warnings(), IsEmpty());
}

TEST_F(Track, ReadsEachFlagOfAList) {
  put("objects/list.txt",
      "# count\n18 a.joe a.bmp.png 0 1 0 1 1 0 0 0 1 1 1 0 1 2 0 extra\n"
      "B.JOE a.bmp.png 1 0 0 2 1 0 0 0 1 1 1 0 0 3 0 extra");
  const Parsed track = from("objects/list.txt");
  EXPECT_EQ(track.material("a").alpha_mode, AlphaMode::blend);
  EXPECT_TRUE(track.material("a").unlit);
  EXPECT_EQ(track.material("a").base_texture->sampler, (Sampler{Wrap::clamp, Wrap::repeat, false, false}));
  EXPECT_EQ(to_json(track.node("a").extras), R"({"shadow":true})");
  EXPECT_THAT(track.warnings(), HasSubstr("unconfirmed: no real file has confirmed a list with 18 words"));
  EXPECT_TRUE(track.material("B").double_sided);
  EXPECT_EQ(track.material("B").base_texture->sampler, (Sampler{Wrap::repeat, Wrap::clamp}));
}

TEST_F(Track, FindsImplicitMapsAndHeedsCullFaces) {
  files["tracks/t/objects/a.bmp-misc1.png"] = files["tracks/t/objects/a.bmp-misc2.png"] =
      files["trackparts/props/c.png"];
  put("track.txt", "cull faces = false");
  const Material material = from("objects/list.txt").material("a");
  EXPECT_TRUE(material.roughness_texture && material.normal_texture && material.double_sided);
}

TEST_F(Track, NamesSurfacesAndPlacesStarts) {
  put("surfaces.txt", "[surface-01]\nType\u00A0= Grass\n[surface-00]\nType = asphalt\n");
  const Parsed track = from();
  EXPECT_EQ(to_json(track.node("a").extras), R"({"surface":1,"surface_type":"grass"})");
  const glm::mat4 start = local_matrix(track.node("start.0"));
  EXPECT_TRUE(is_near(glm::vec3(start[3]), {3, 2, -1}));
  // 270 degrees from +X is the game's -Y.
  EXPECT_TRUE(is_near(glm::vec3(start[2]), {0, 0, 1}));
}

TEST_F(Track, LeavesOutSkyAndRoadsUnlessAsked) {
  put("objects/list.txt", "14 a.joe a.bmp.png 1 0 0 0 1 0 0 1 1 1 1 0  b.joe a.bmp.png 1 0 1 0 1 0 0 1 1 1 1 0");
  put("roads.trk", roads());
  EXPECT_EQ(from().triangles(), 2);
  EXPECT_THAT(from().notes(), testing::AllOf(HasSubstr("--with sky"), HasSubstr("--with roads")));
  options.layers = {Layer::sky, Layer::roads};
  const Parsed track = from();
  EXPECT_EQ(track.scene().nodes[*track.node("b").parent].name, "sky");
  EXPECT_TRUE(track.material("b").unlit);
  EXPECT_TRUE(track.has_node("road.0"));
  put("roads.trk", "1 1 0 0");
  EXPECT_EQ(from().triangles(), 4);
  EXPECT_THAT(from().warnings(), HasSubstr("roads.trk is left out: line 1: expected a coordinate"));
}

TEST_F(Track, PlacesAReferencedPropFromObjectsTxt) {
  files["trackparts/props/crate"] = buffer_of("model = c.joe\ntexture = c.png\nmass = 20\nalphablend = true");
  put("objects/objects.txt", "[object.0]\nbody = &props/crate\nposition = 10, 0, 0\nrotation = 0, 0, 90");
  EXPECT_FALSE(from().has_node("c"));
  const Parsed track = from("objects/objects.txt");
  EXPECT_TRUE(
      is_near(glm::vec3(local_matrix(track.node("c")) * glm::vec4(track.primitive("c").positions[0], 1)), {8, 3, -1}));
  EXPECT_EQ(track.material("c").alpha_mode, AlphaMode::blend);
  files.erase("tracks/t/objects/list.txt");
  EXPECT_TRUE(from().has_node("c"));
}

TEST_F(Track, GoesOnWithoutAMeshOrTexture) {
  put("objects/list.txt", "14 a.joe x.png 1 0 0 0 1 0 0 1 1 1 1 0  x.joe a.bmp.png 1 0 0 0 1 0 0 1 1 1 1 0");
  EXPECT_EQ(from().triangles(), 2);
  EXPECT_THAT(from().warnings(), testing::AllOf(HasSubstr("x.png not found"), HasSubstr("x.joe not found")));
}

TEST_F(Track, DoesNotLookForTheTextureOfAMissingMesh) {
  put("objects/list.txt", "14 a.joe a.bmp.png 1 0 0 0 1 0 0 1 1 1 1 0  x.joe x.png 1 0 0 0 1 0 0 1 1 1 1 0");
  EXPECT_THAT(from().warnings(), testing::AllOf(HasSubstr("x.joe not found"), Not(HasSubstr("x.png"))));
}

TEST_F(Track, RefusesListsThatAreCutShiftedOrFromThePrototype) {
  put("objects/list.txt", "17\na.joe a.png 1 0");
  EXPECT_THAT(from().errors(), HasSubstr("list.txt: line 2: expected the skybox flag, found the end"));
  put("objects/list.txt", "17\na.joe my texture.png 1 0");
  EXPECT_THAT(from().errors(), HasSubstr("found 'texture.png'"));
  put("objects/list.txt", "a.joe 1 2 3 90");
  EXPECT_THAT(from("objects/list.txt").errors(), HasSubstr("prototype of the track editor"));
}

TEST_F(Track, RefusesDecimalCommasInEachOfItsFiles) {
  const Files clean = files;
  const auto errors = [&](const std::string& name, const std::string& text, const std::string& input) {
    files = clean;
    put(name, text);
    return from(input).errors();
  };
  const std::string start = "cull faces = on\nstart position 0 = 1,5,2,3";
  EXPECT_THAT(errors("track.txt", start, "track.txt"), HasSubstr("line 2: start position 0"));
  EXPECT_THAT(errors("track.txt", start, "objects/list.txt"), HasSubstr("track.txt: line 2"));
  EXPECT_THAT(errors("surfaces.txt", "[surface-00]\nFrictionTread = 0,9", "track.txt"),
              HasSubstr("surfaces.txt: line 2"));
  EXPECT_THAT(errors("objects/objects.txt", "[object.0.body]\nmodel = a.joe\nmass = 1,5", "objects/objects.txt"),
              HasSubstr("line 3: mass"));
  EXPECT_THAT(errors("objects/list.txt", "14\na.joe a.png 1,0 0 0 0 1 0 0 1 1 1 1 0", "track.txt"),
              HasSubstr("line 2"));
  EXPECT_THAT(errors("roads.trk", "1\n1\n0,5 1 1", "roads.trk"), HasSubstr("line 3"));
  options.layers = {Layer::roads};
  EXPECT_THAT(from().errors(), HasSubstr("roads.trk: line 3"));
}

/// A track of 40 meshes, all in its pack.
class PackedTrack : public Track {
 protected:
  PackedTrack() {
    std::string list = "17\n";
    for (int i = 0; i < 40; ++i) {
      names.push_back("m" + std::to_string(i) + ".joe");
      list += names.back() + " a.bmp.png 1 0 0 0 1 0 0 1 1 1 1 0 0 0 1\n";
    }
    put("objects/list.txt", list);
    pack_with_damage(0);
  }

  /// The first `count` meshes lose their last byte.
  void pack_with_damage(std::size_t count) {
    Files entries;
    for (const std::string& name : names) {
      entries.emplace(name, Buffer(mesh.begin(), mesh.end() - (entries.size() < count ? 1 : 0)));
    }
    files[pack] = build::vdrift::pack_of(entries);
  }

  void expect_one_error(const std::string& text) const {
    const Parsed track = from();
    EXPECT_THAT(track.errors(), HasSubstr(text));
    EXPECT_EQ(track.diagnostics.messages().size(), 1);
    EXPECT_THAT(track.assets, IsEmpty());
  }

  const std::string pack = "tracks/t/objects/objects.jpk";
  const Buffer mesh = joe_of(build::quad({1, 3, -2}, {1, 0, 0}, {0, -1, 0}));
  std::vector<std::string> names;
};

TEST_F(PackedTrack, FailsWithoutItsPackUnlessTheMeshesAreLoose) {
  files.erase(pack);
  files["tracks/t/objects/m0.joe"] = mesh;
  expect_one_error("objects.jpk not found, and 39 of the track's 40 meshes");
  for (const std::string& name : names) {
    files["tracks/t/objects/" + name] = mesh;
  }
  EXPECT_EQ(from().triangles(), 80);
  EXPECT_THAT(from().diagnostics.messages(), IsEmpty());
}

TEST_F(PackedTrack, FailsOnceIfItsPackIsCut) {
  files[pack].resize(files[pack].size() - 3 * mesh.size());
  expect_one_error("objects.jpk is cut off or damaged, which costs 3 of the track's 40 meshes");
  EXPECT_EQ(from("objects/objects.jpk").diagnostics.messages().size(), 1);
  files[pack].resize(40);
  expect_one_error("objects.jpk is damaged, which costs 40 of");
}

TEST_F(PackedTrack, CountsManyDamagedMeshesInOneMessage) {
  pack_with_damage(20);
  EXPECT_THAT(from().warnings(), HasSubstr("objects.jpk may be damaged: 20 of the track's 40 meshes"));
  EXPECT_EQ(from().diagnostics.messages().size(), 1);
  pack_with_damage(21);
  expect_one_error("objects.jpk may be damaged: 21 of");
}

TEST_F(PackedTrack, ReadsItsPackOnceAndNotForEachMesh) {
  class CountingCompanions final : public Companions {
   public:
    explicit CountingCompanions(const Files& files) : memory(files, "tracks/t/track.txt") {}

    std::optional<Source> find(std::string_view name, const SearchPath& folders) const override {
      const std::optional<Source> file = memory.find(name, folders);
      const auto read = [this, file](std::uint64_t offset, std::size_t size) {
        ++pack_reads;
        return file->read(offset, size);
      };
      return file && name == "objects.jpk" ? Source(file->path(), file->size(), read) : file;
    }
    std::vector<std::string> list(std::string_view folder) const override { return memory.list(folder); }
    std::string folder_name(std::string_view folder) const override { return memory.folder_name(folder); }
    std::string describe(const SearchPath& folders) const override { return memory.describe(folders); }

    MemoryCompanions memory;
    mutable std::atomic<int> pack_reads = 0;
  } const companions(files);
  Parsed track;
  track.assets = load(companions.memory.open("tracks/t/track.txt"), companions, options, track.diagnostics);
  EXPECT_EQ(track.triangles(), 80);
  // The probe, the header, the table, and the whole.
  EXPECT_EQ(companions.pack_reads, 4);
}

TEST_F(PackedTrack, FindsItsPackInASearchFolder) {
  files["elsewhere/objects.jpk"] = files.extract(pack).mapped();
  const Workspace space(files);
  Batch batch = space.batch({"tracks/t/track.txt"});
  batch.options.search = {space.path("elsewhere")};
  EXPECT_EQ(convert(batch).count(Status::ok), 1);
}

TEST_F(Track, IsTheSameInsideAnArchive) {
  const Workspace space(files);
  space.write({{"mod.jpk", build::vdrift::pack_of(files)}});
  Batch packed = space.batch({"mod.jpk"});
  packed.options.select = {"tracks/*"};
  EXPECT_TRUE(convert(packed).succeeded());
  ASSERT_THAT(space.names("out"), ElementsAre("mod_jpk/tracks/t/track.txt.glb"));
  EXPECT_TRUE(convert(space.batch({"tracks"})).succeeded());
  EXPECT_EQ(space.read("out/mod_jpk/tracks/t/track.txt.glb"), space.read("out/t/track.txt.glb"));
}

TEST_F(Track, IsConvertedOnceInAFolderRun) {
  put("objects/objects.txt", "[object.0.body]\nmodel = a.joe");
  put("roads.trk", roads());
  const Workspace space(files);
  EXPECT_TRUE(convert(space.batch({"tracks"})).succeeded());
  EXPECT_THAT(space.names("out"), ElementsAre("t/track.txt.glb"));
}

TEST(TrackNames, DoNotClaimOtherText) {
  EXPECT_EQ(format_of("list.txt", buffer_of("17\neggs\nmilk\n")), "foreign");
  EXPECT_EQ(format_of("track.txt", buffer_of("1. Overture\n")), "foreign");
}

TEST(Roads, AreTessellatedFacingUp) {
  const Primitive road = parse("roads.trk", buffer_of(roads())).primitive("road.0");
  EXPECT_TRUE(is_near(box_of(road.positions).min, {0, 1, -3}));
  EXPECT_TRUE(is_near(box_of(road.positions).max, {3, 1, 0}));
  EXPECT_TRUE(is_near(road.positions[1], {0, 1, -2.25F}));
  EXPECT_TRUE(is_near(road.normals[6], {0, 1, 0}));
}

}  // namespace
}  // namespace ripkit::test
