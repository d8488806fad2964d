#include "fuzz/exercise.hpp"

#include "base/text.hpp"
#include "batch/walk.hpp"
#include "codec/image_file.hpp"
#include "fuzz/checks.hpp"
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

/// What only planning a batch and `extract` call.
void exercise_listing(const Format& format, Context context) {
  if (format.parts != nullptr) {
    guarded(context.diagnostics, [&] { format.parts(context); });
  }
  if (format.list != nullptr && format.parse != nullptr) {
    guarded(context.diagnostics, [&] {
      for (const Member& member : format.list(context)) {
        guarded(context.diagnostics, [&] { member.open().read(); });
      }
    });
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

std::size_t exercise(const Case& content, std::string_view format) {
  Options options = content.options();
  options.format = format;
  const test::MemoryCompanions companions(content.files, content.input);
  const Source source = companions.open(content.input);
  Shared shared{options};
  Diagnostics diagnostics;
  DumpStream stream(1, {.json = content.has('l'), .verbose = true}, [](std::string_view /*text*/) {});
  std::atomic<std::size_t> assets = 0;

  const Format& identified = *identify_input(source, options);
  Walker(shared, companions, [&](Found& found) {
    if (!content.has('q')) {
      exercise(found.asset, found.diagnostics);
    }
    ++assets;
  }).walk(source, identified, "a", diagnostics, content.has('d') ? &stream.start(0, "a") : nullptr);
  stream.finish(0, {});
  exercise_listing(identified, {source, options, companions, diagnostics});

  // A failed check, like any exception but Error, has by now become an internal error.
  for (const Message& message : diagnostics.messages()) {
    if (message.code == Code::internal) {
      throw std::logic_error(printable(message.text));
    }
  }
  return assets;
}

}  // namespace ripkit::fuzz
