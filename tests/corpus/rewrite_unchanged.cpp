// Gives each writer what its file holds already, and fails unless the bytes stay. `pack` never calls a writer without
// an edit, so scripts/check-pack cannot see this through the program.
#include <algorithm>
#include <iostream>

#include "base/attempt.hpp"
#include "batch/pack/compare.hpp"
#include "batch/pack/picture_edits.hpp"
#include "batch/pack/rebuild.hpp"
#include "batch/run/run.hpp"
#include "codec/image_file.hpp"
#include "vdrift/files/joe.hpp"

namespace ripkit {
namespace {

class Rewriter final : public AssetSink {
 public:
  explicit Rewriter(Spool& spool) : spool_(spool) {}

  void see(const OpenedFile& file, const Source& stored, const std::string& stem, Diagnostics& diagnostics) override {
    const Decompressor* layer = reader_as<Decompressor>(detect(stored));
    if (layer != nullptr && layer->repack != nullptr) {
      const Blob plain = layer->unpack({stored, diagnostics});
      const Source packed("", layer->repack({stored.read().bytes(), plain.bytes(), plain.bytes(), diagnostics}));
      record("layers", stem, same_bytes({"", layer->unpack({packed, diagnostics})}, {"", plain}));
    }
    if (file.format == find_format("vdrift-joe")) {
      const vdrift::Joe joe = vdrift::read_joe(file.source);
      record("meshes", stem, std::ranges::equal(vdrift::write_joe(joe, joe.first_frame), joe.bytes.bytes()));
    }
    if (file.archive != nullptr) {
      Replacements all;
      for (const Member& member : file.archive->members({file.companions, diagnostics})) {
        all.emplace(all.size(), member.open());
      }
      if (const auto rewritten = attempt([&] { return file.archive->rewritten(all); }).value_or(std::nullopt)) {
        record("archives", stem, same_bytes(*rewritten, file.source));
      }
    }
  }

  void take(BuiltAsset& built) override {
    const NamedPictures pictures(built);
    for (Index i = 0; i < pictures.images.size(); ++i) {
      if (const auto splices = attempt([&] { return put_again(pictures.images[i], built.diagnostics); })) {
        record("pictures", pictures.stems[i], change_nothing(*splices));
      }
    }
    if (built.format == "vdrift-pack" && built.asset.scene) {
      record("packs of meshes", built.stem, built.document->put(*built.asset.scene, built.diagnostics).value().empty());
    }
  }

  std::map<std::string, std::size_t> counts;

 private:
  static std::vector<Splice> put_again(const Image& image, Diagnostics& diagnostics) {
    const Picture picture = image.load();
    const auto* file = std::get_if<ImageFile>(&picture);
    if (!image.origin.store) {
      fail(Code::unsupported, "it has no origin");
    }
    Pixels pixels = decode(picture);
    Buffer unchanged(pixels.count());
    ImageEdit edit{EditedPixels{std::move(pixels), std::move(unchanged)}, image.origin.record, image.origin.level,
                   file != nullptr ? *file : ImageFile{}, image.name};
    return image.origin.store->put({&edit, 1}, diagnostics);
  }

  bool change_nothing(const std::vector<Splice>& splices) const {
    Diagnostics unheard;
    return std::ranges::none_of(splices, [&](const Splice& splice) {
      const std::string path = disk_file_of(splice.old.file);
      const Source file = file_source(path, info_of(path).size);
      const Patch patch{splice.old, Source("", splice.bytes), ""};
      return Rebuilder({patch}, spool_).rebuild(file, detect(file), unheard).has_value();
    });
  }

  void record(const std::string& kind, const std::string& name, bool stayed) {
    ++counts[stayed ? kind : "changed"];
    if (!stayed) {
      std::cout << name << " has changed\n";
    }
  }

  Spool& spool_;
};

}  // namespace
}  // namespace ripkit

int main(int argc, char** argv) {
  using namespace ripkit;
  set_thread_count(1);
  const Batch batch{.inputs = {argv + 1, argv + argc}, .dry_run = true};
  Run run(batch, Run::Parts::included, "");
  run.context.takes_every_member = true;
  Spool spool(run.outputs);
  Rewriter rewriter(spool);
  for (Index i = 0; i < run.size(); ++i) {
    Job(run, i).walk(rewriter);
  }
  for (const auto& [kind, count] : rewriter.counts) {
    std::cout << kind << ": " << count << '\n';
  }
  return rewriter.counts.empty() || rewriter.counts.contains("changed") ? 1 : 0;
}
