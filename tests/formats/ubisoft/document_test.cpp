#include "builders/canvas.hpp"
#include "codec/deflate.hpp"
#include "formats/ubisoft/figures.hpp"
#include "ripkit/export.hpp"
#include "support/memory_companions.hpp"

namespace ripkit::test {
namespace {

const std::string model_path = "graphics/props/a.xbg";

Figure door() { return {{{{"DOOR_STATE1", square()}, {"DOOR_STATE2", square()}}, {{"DOOR_STATE1", square()}}}}; }

Files textured(const Buffer& model) {
  const auto texture = [](int side, const std::vector<std::string>& companions) {
    return xbt_of(build::Canvas(side, side, {255, 0, 0, 255}).pixels(), false, companions);
  };
  const Parameters parameters{
      {{"DiffuseTexture1", R"(graphics\tex\d.xbt)"}, {"MaskTexture1", R"(graphics\tex\m.xbt)"}}};
  return {{model_path, model},
          {"graphics/_materials/paint.material.bin", far_cry_3_material(parameters)},
          {"graphics/tex/d.xbt", texture(128, {R"(graphics\tex\d_mip0.xbt)"})},
          {"graphics/tex/d_mip0.xbt", texture(256, {})},
          {"graphics/tex/m.xbt", texture(128, {})}};
}

/// A door with a material, textures and, where the game has them, an .xbgmip file.
std::vector<Files> doors() {
  std::vector<Files> trees{textured(hsem_of(door()))};
  for (const WatchDogs game : {WatchDogs::one, WatchDogs::legion}) {
    const MoegStyle style{.game = game, .lods_in_mip = 1};
    trees.push_back(textured(moeg_of(door(), style)));
    trees.back()["graphics/props/a.high.xbgmip"] = xbgmip_of(door(), style);
  }
  return trees;
}

/// Counts the bytes that are read from each file.
class CountingCompanions final : public Companions {
 public:
  explicit CountingCompanions(const Files& files) : files_(files, model_path) {}

  Source open(const std::string& path) const {
    const Source file = files_.open(path);
    return {path, file.size(), [file, &count = bytes_read[path]](std::uint64_t offset, std::size_t size) {
              count += size;
              return file.read(offset, size);
            }};
  }
  std::optional<Source> find(std::string_view name, const SearchPath& folders) const override {
    return files_.find(name, folders).transform([&](const Source& file) { return open(file.path()); });
  }
  std::vector<std::string> list(std::string_view folder) const override { return files_.list(folder); }
  std::string folder_name(std::string_view folder) const override { return files_.folder_name(folder); }
  std::string describe(const SearchPath& folders) const override { return files_.describe(folders); }

  mutable std::map<std::string, std::size_t> bytes_read;

 private:
  MemoryCompanions files_;
};

std::unique_ptr<Document> linked_model(const CountingCompanions& companions) {
  Diagnostics diagnostics;
  auto document = reader_as<DocumentReader>(find_format("xbg"))->read({companions.open(model_path), diagnostics, {}});
  document->link({companions, diagnostics, {}});
  return document;
}

Scene built(const Document& document, Selection selection, Diagnostics& diagnostics) {
  return document.build({BuildOptions(Options()), selection, diagnostics, {}}).scene.value();
}

/// Without compression.
Buffer zip_of(const Files& files) {
  Writer zip;
  Writer directory;
  for (const auto& [name, bytes] : files) {
    Writer entry;
    entry.u16(10).zeros(8).u32(crc32(bytes)).u32(bytes.size()).u32(bytes.size()).u16(name.size()).u16(0);
    directory.text("PK\1\2").u16(10).bytes(entry.data()).zeros(10).u32(zip.size()).text(name);
    zip.text("PK\3\4").bytes(entry.data()).text(name).bytes(bytes);
  }
  const std::size_t start = zip.size();
  zip.bytes(directory.data()).text("PK\5\6").zeros(4).u16(files.size()).u16(files.size());
  return zip.u32(directory.size()).u32(start).u16(0).data();
}

TEST(ModelDocument, ASecondBuildGivesTheSameModelAndMessages) {
  for (Files files : doors()) {
    files.at("graphics/tex/m.xbt").pop_back();
    const CountingCompanions companions(files);
    const std::unique_ptr<Document> document = linked_model(companions);
    const auto outcome_of = [&](Selection selection) {
      Parsed parsed;
      ImageEncoder encoder;
      const Scene scene = built(*document, selection, parsed.diagnostics);
      const Buffer glb = export_scene(scene, Target::glb, "a", encoder, parsed.diagnostics).back().joined();
      return std::pair(glb, parsed.warnings());
    };
    const auto first = outcome_of({});
    EXPECT_THAT(first.second, HasSubstr("m.xbt is left out"));
    EXPECT_NE(outcome_of({.variant = 1}).first, first.first);
    EXPECT_EQ(outcome_of({}), first);
  }
}

TEST(ModelDocument, AllBuildsTogetherReadEachFileOnceAndNoPixels) {
  for (const Files& files : doors()) {
    const CountingCompanions companions(files);
    const std::unique_ptr<Document> document = linked_model(companions);
    for (const Selection selection : {Selection{0, 0}, Selection{1, 0}, Selection{0, 1}}) {
      Diagnostics diagnostics;
      EXPECT_EQ(built(*document, selection, diagnostics).images.at(0).width, 256U);
    }
    for (const auto& [path, bytes] : files) {
      if (path.ends_with(".xbt")) {
        EXPECT_LT(companions.bytes_read.at(path), 6000U) << path;
      } else {
        EXPECT_EQ(companions.bytes_read.at(path), bytes.size()) << path;
      }
    }
  }
}

TEST(ModelDocument, ItsPartsAreTheMaterialsAndShownTexturesWithTheirCompanions) {
  const Files files = textured(hsem_of(door()));
  const CountingCompanions companions(files);
  std::vector<std::string> names;
  for (const Source& part : linked_model(companions)->parts()) {
    names.emplace_back(part.name());
  }
  EXPECT_THAT(names, ElementsAre("paint.material.bin", "d.xbt", "d_mip0.xbt"));
}

TEST(ModelDocument, IsTheSameFromAFolderAndFromAZip) {
  for (const Files& files : doors()) {
    const Workspace folder(files);
    const Workspace zipped({{"mod.zip", zip_of(files)}});
    EXPECT_TRUE(convert(folder.batch({model_path})).succeeded());
    EXPECT_TRUE(convert(zipped.batch({"mod.zip"})).succeeded());
    ASSERT_THAT(zipped.names("out"), ElementsAre(testing::EndsWith("props/a.xbg.glb"), testing::EndsWith("m.xbt.png")));
    EXPECT_EQ(zipped.tree("out").begin()->second, folder.tree("out").at("a.xbg.glb"));
  }
}

TEST(ModelDocument, ASmallDrawThatSpansALargeBufferKeepsOnlyItsOwnVertices) {
  Primitive shape = build::surface(20, 20, [](float u, float v) { return glm::vec3(u, 0, v); });
  shape.indices = {440, 0, 20, 0, 440, 420};
  const Parsed parsed = parse("a.xbg", hsem_of(figure_of(shape)));
  const Primitive& got = parsed.primitive("part");
  ASSERT_EQ(got.positions.size(), 4U);
  for (Index i = 0; i < shape.indices.size(); ++i) {
    EXPECT_TRUE(is_near(got.positions[got.indices.at(i)], -shape.positions[shape.indices[i]], step));
  }
}

}  // namespace
}  // namespace ripkit::test
