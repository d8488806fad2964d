#include "fuzz/edits.hpp"

#include "base/attempt.hpp"
#include "batch/pack/model_edits.hpp"
#include "batch/pack/picture_edits.hpp"
#include "builders/canvas.hpp"
#include "builders/shapes.hpp"
#include "builders/vdrift/files.hpp"
#include "builders/vdrift/saved_gltf.hpp"
#include "codec/image_file.hpp"
#include "files/no_companions.hpp"
#include "model/surface.hpp"
#include "ripkit/export.hpp"
#include "ripkit/load.hpp"
#include "support/memory_companions.hpp"

namespace ripkit::fuzz {
namespace {

const std::string edit_name = "edit";

/// A folder of edits in which the file `edit` goes by another name.
class SavedFiles final : public EditLookup {
 public:
  SavedFiles(build::Files files, const std::string& name) : files_(std::move(files)) {
    files_[name] = files_[edit_name];
  }

  bool has_any_for(const std::string& /*stem*/) const override { return true; }

  std::optional<Source> find(const std::string& name) override {
    const auto found = files_.find(name);
    return found != files_.end() ? std::optional(Source(name, Blob::own(found->second))) : std::nullopt;
  }

 private:
  build::Files files_;
};

void put_saved_model(const BuiltAsset& built, const build::Files& files) {
  SavedFiles saved(files, built.stem + ".glb");
  const Changes changes = edit_model(built, 1, saved, built.diagnostics);
  if (built.format != "vdrift-joe" || changes.patches.empty()) {
    return;
  }
  Diagnostics ignored;
  const std::vector<Loaded> read = load({"a.joe", changes.patches.front().bytes.read()}, NoCompanions(), {}, ignored);
  if (read.empty() ||
      !same_surface(changes.expected.at(built.stem).model.value(), read[0].asset.scene.value(), CornerOrder::either)) {
    throw std::logic_error("a JOE does not read back as the model that it was made of");
  }
}

void put_saved_picture(const BuiltAsset& built, const build::Files& files) {
  if (const NamedPictures pictures(built); !pictures.stems.empty()) {
    SavedFiles saved(files, pictures.stems.front() + ".png");
    edit_pictures(built, saved, built.diagnostics);
  }
}

Pixels with_a_new_pixel(const Image& image) {
  Pixels pixels = decode(image.load());
  Rgba& first = pixels.colors().front();
  first = {static_cast<std::uint8_t>(first.r + 128), first.g, first.b, 255};
  return pixels;
}

void rewrite_archive(const Source& file, const ArchiveReader& reader) {
  Diagnostics ignored;
  const std::unique_ptr<const Archive> archive = reader.read({file, ignored});
  Replacements replaced;
  if (!archive->rewritten(replaced)) {
    return;
  }
  if (const std::vector<Member> members = archive->members({NoCompanions(), ignored}); !members.empty()) {
    replaced.emplace(0, Source::joined("", {members.front().open(), Source("", Blob::own(Buffer(5, 1)))}));
    archive->rewritten(replaced).value().read();
  }
}

void repack_layer(const Source& file, const Decompressor& layer) {
  Diagnostics ignored;
  const Blob packed = file.read();
  const Blob unpacked = layer.unpack({file, ignored});
  Buffer edited(std::from_range, unpacked.bytes());
  edited.insert(edited.begin() + std::ssize(edited) / 2, 1);
  const Source repacked(file.path(), layer.repack({packed.bytes(), unpacked.bytes(), edited, ignored}));
  const auto read_back = attempt([&] { return layer.unpack({repacked, ignored}); });
  if (!read_back || chars_of(read_back->bytes()) != chars_of(edited)) {
    throw std::logic_error("a layer of compression does not unpack to what it was made of");
  }
}

void add_model_seeds(std::vector<Seed>& seeds) {
  const Buffer mesh = build::vdrift::joe_of(build::quad({0, 1, 0}, {1, 0, 0}, {0, -1, 0}));
  const build::Files originals{{"a.joe", mesh}, {"p.jpk", build::vdrift::pack_of({{"a.joe", mesh}})}};
  const build::vdrift::SavedGltf saved = build::vdrift::gltf_with_every_feature();
  for (const auto& [name, bytes] : originals) {
    for (build::Files files : {build::Files{{edit_name, saved.glb()}},
                               build::Files{{edit_name, saved.gltf("a%20b.bin")}, {"a b.bin", saved.buffer}}}) {
      files[name] = bytes;
      seeds.emplace_back(pack_gltf, Case{"", name, std::move(files)});
    }
  }
}

/// False if `content` has no stored picture. Throws if its first cannot be put back.
bool add_picture_seeds(Case content, std::vector<Seed>& seeds) {
  const test::MemoryCompanions companions(content.files, content.input);
  Diagnostics ignored;
  const std::vector<Loaded> loaded = load(companions.open(content.input), companions, {}, ignored);
  if (loaded.empty()) {
    return false;
  }
  const BuiltAsset built{.asset = loaded.front().asset, .stem = "a", .folder = "a", .diagnostics = ignored};
  const NamedPictures pictures(built);
  if (pictures.images.empty() || !pictures.images.front().origin.store) {
    return false;
  }
  const Image& image = pictures.images.front();
  for (const Buffer& edit :
       {build::png_of(with_a_new_pixel(image)), OutputFile{.pieces = export_dds(image)}.joined()}) {
    content.files[edit_name] = edit;
    put_saved_picture(built, content.files);
    seeds.emplace_back(pack_png, content);
  }
  return true;
}

}  // namespace

std::vector<Seed> edit_seeds() {
  std::vector<Seed> seeds;
  add_model_seeds(seeds);
  const Pixels pixels = build::Canvas(8, 8, {200, 100, 50, 255}).grain(20).pixels();
  const Buffer blocks = build::dds_of("DXT1", 8, 8, build::blocks_of(pixels, false));
  seeds.emplace_back(pack_png, Case{"", "a.dds", {{"a.dds", blocks}, {edit_name, build::png_of(pixels)}}});
  std::set<std::string_view> formats;
  for (const Seed& seed : built_seeds()) {
    if (seed.content.switches.empty() && !formats.contains(seed.format) &&
        attempt([&] { return add_picture_seeds(seed.content, seeds); }).value_or(false)) {
      formats.insert(seed.format);
    }
  }
  return seeds;
}

void put_saved_edit(const BuiltAsset& built, const build::Files& files, std::string_view target) {
  if (target == pack_png) {
    put_saved_picture(built, files);
  } else if (built.asset.scene) {
    put_saved_model(built, files);
  }
}

void put_small_edits(const BuiltAsset& built) {
  if (built.asset.scene && !built.asset.scene->nodes.empty()) {
    Scene moved = *built.asset.scene;
    std::get<Trs>(moved.nodes.front().transform).translation.x += 1;
    built.document->put(moved, built.diagnostics);
  }
  if (const NamedPictures pictures(built); !pictures.images.empty() && pictures.images.front().origin.store) {
    put_saved_picture(built, {{edit_name, build::png_of(with_a_new_pixel(pictures.images.front()))}});
  }
}

void rewrite(const Source& file, const Format* format) {
  if (const ArchiveReader* reader = reader_as<ArchiveReader>(format)) {
    rewrite_archive(file, *reader);
  } else if (const Decompressor* layer = reader_as<Decompressor>(format);
             layer != nullptr && layer->repack != nullptr) {
    repack_layer(file, *layer);
  }
}

}  // namespace ripkit::fuzz
