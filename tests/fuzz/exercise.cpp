#include "fuzz/exercise.hpp"

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "batch/run/walker.hpp"
#include "codec/image_file.hpp"
#include "files/custom_folder.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/edits.hpp"
#include "ripkit/export.hpp"
#include "ripkit/render.hpp"
#include "support/memory_companions.hpp"

namespace ripkit::fuzz {
namespace {

constexpr View tiny_view{12, 9};

void exercise(const Image& image) {
  const Picture picture = image.load();
  const ImageFile file = ImageEncoder().encode({image.name, image.width, image.height, [&] { return picture; }}, false);
  if (file.type != ImageFile::Type::dds) {
    check_image(file.bytes.bytes());
  }
  if (std::holds_alternative<Pixels>(picture) && !std::ranges::equal(decode(file).colors(), decode(picture).colors())) {
    throw std::logic_error("a PNG differs from the pixels that it was made of");
  }
}

void exercise(const Asset& asset, Diagnostics& diagnostics) {
  std::vector<Image> pictures = asset.images;
  if (asset.image) {
    pictures.push_back(*asset.image);
  }
  if (asset.scene) {
    fuzz::exercise(*asset.scene);
    pictures.insert(pictures.end(), asset.scene->source_images.begin(), asset.scene->source_images.end());
  } else {
    contact_sheet(pictures, tiny_view, diagnostics);
  }
  for (const Image& image : pictures) {
    guarded(diagnostics, [&] { exercise(image); });
  }
}

struct Exerciser final : AssetSink {
  Exerciser(const Case& given, std::string_view name) : content(given), target(name) {}

  void take(BuiltAsset& built) override {
    if (is_pack_target(target)) {
      put_saved_edit(built, content.files, target);
    } else if (!content.has('q')) {
      exercise(built.asset, built.diagnostics);
      guarded(built.diagnostics, [&] { put_small_edits(built); });
    }
    ++assets;
  }

  const Case& content;
  std::string_view target;
  std::atomic<std::size_t> assets = 0;
};

/// What only planning a batch and `extract` call.
void exercise_listing(const OpenedFile& file, Diagnostics& diagnostics) {
  if (file.document != nullptr) {
    file.document->parts();
  }
  if (file.archive != nullptr) {
    for (const Member& member : file.archive->members({file.companions, diagnostics})) {
      guarded(diagnostics, [&] { member.open().read(); });
    }
  }
}

}  // namespace

void exercise(const Scene& scene) {
  ImageEncoder encoder;
  Diagnostics diagnostics;
  check_glb(export_scene(scene, Target::glb, "a", encoder, diagnostics).back().joined());
  for (const OutputFile& file : export_scene(scene, Target::obj, "a", encoder, diagnostics)) {
    if (file.name.ends_with(".obj")) {
      check_obj(chars_of(file.joined()));
    }
  }
  render(scene, tiny_view, diagnostics);
  if (std::ranges::any_of(scene.nodes, &Node::spawn)) {
    render(scene, {tiny_view.width, tiny_view.height, Viewpoint::spawn}, diagnostics);
  }
}

std::size_t exercise(const Case& content, std::string_view target) {
  const std::string_view format = is_pack_target(target) ? "" : target;
  Options options = content.options();
  options.format = format;
  const test::MemoryCompanions companions(content.files, content.input);
  KnownFile file{TreeFile{companions.open(content.input)}};
  file.homes.push_back(custom_folder(companions));
  file.forced = forced_format(format);
  file.format = identify(file.source, file.forced, /*named=*/true);
  FileTree tree({});
  WalkContext context{options, tree};
  Diagnostics diagnostics;
  DumpStream stream(1, {.json = content.has('l'), .verbose = true}, [](std::string_view /*text*/) {});
  Exerciser exerciser(content, target);

  Walker(context, exerciser).walk(file, {}, "a", diagnostics, content.has('d') ? &stream.start(0, "a") : nullptr);
  stream.finish(0, {});
  guarded(diagnostics, [&] { exercise_listing(OpenedFile(file, tree, false), diagnostics); });
  if (!content.has('q')) {
    guarded(diagnostics, [&] { rewrite(file.source, file.format); });
  }

  // A failed check, like any exception but Error, has by now become an internal error.
  for (const Message& message : diagnostics.messages()) {
    if (message.code == Code::internal) {
      throw std::logic_error(printable(message.text));
    }
  }
  return exerciser.assets;
}

}  // namespace ripkit::fuzz
