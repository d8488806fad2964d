#include "batch/pack/model_edits.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/pack/compare.hpp"
#include "batch/pack/picture_edits.hpp"
#include "batch/run/picture_names.hpp"
#include "codec/image_file.hpp"
#include "files/folder.hpp"
#include "import/gltf.hpp"
#include "io/paths.hpp"
#include "model/finish.hpp"
#include "model/surface.hpp"
#include "ripkit/export.hpp"

namespace ripkit {
namespace {

/// `path` comes from the glTF, so it may only name what lies in the folder of edits.
Source side_file(const std::string& model, std::string_view path, EditLookup& edited) {
  std::vector<std::string_view> steps = steps_of(parent_of(model));
  bool stays_inside = !path.starts_with('/') && !path.starts_with('\\') && !path.contains(':');
  for (const std::string_view step : steps_of(path)) {
    if (step != "..") {
      steps.push_back(step);
    } else if (steps.empty()) {
      stays_inside = false;
    } else {
      steps.pop_back();
    }
  }
  if (!stays_inside) {
    fail(Code::bad_companion, "{} lies outside the folder of edits", path);
  }
  const std::optional<Source> file = edited.find(join({steps.begin(), steps.end()}, "/"));
  if (!file) {
    fail(Code::missing_companion, "{} was not found", path);
  }
  return *file;
}

bool is_picture(const OutputFile& file) { return file.name.ends_with(".png") || file.name.ends_with(".jpg"); }

bool shows_the_same(const Source& first, const Source& second) {
  return !difference(decode(read_image_file(first)), decode(read_image_file(second)));
}

/// Whether the file `name` and its side files, pictures apart, are what `convert` writes.
bool is_as_written(const BuiltAsset& built, Target target, const std::string& name, EditLookup& edited,
                   Diagnostics& diagnostics) {
  ImageEncoder encoder;
  Diagnostics told_by_convert;
  const std::vector<OutputFile> files =
      export_scene(*built.asset.scene, target, file_stem(name), encoder, told_by_convert);
  // These are offered as pictures of their own.
  const std::vector<std::string> beside = stems_beside(name, built.asset.images);
  bool same = true;
  for (const OutputFile& file : files) {
    const std::string path = &file == &files.back() ? name : join_path(parent_of(name), file.name);
    const std::optional<Source> saved = edited.find(path);
    const Source own(path, Blob::own(file.joined()));
    if (!saved || same_bytes(*saved, own)) {
      continue;
    }
    if (!is_picture(file)) {
      same = false;
    } else if (!std::ranges::contains(beside, join_path(parent_of(path), file_stem(path))) &&
               !within(path, [&] { return shows_the_same(*saved, own); })) {
      diagnostics.warn(Code::left_out,
                       path + " differs, but a model's own textures are not put back; edit those that --to png gives",
                       path);
    }
  }
  return same;
}

/// Nothing unless the model of this kind has been edited.
std::optional<Scene> edited_model(const BuiltAsset& built, Target target, const std::string& name, EditLookup& edited,
                                  Diagnostics& diagnostics) {
  const std::optional<Source> file = edited.find(name);
  if (!file || is_as_written(built, target, name, edited, diagnostics)) {
    return std::nullopt;
  }
  if (target == Target::obj) {
    diagnostics.warn(Code::left_out, name + " differs from what convert writes, but only GLB and glTF are put back",
                     name);
    return std::nullopt;
  }
  Scene scene = within(name, [&] {
    Scene read = import_gltf(*file, [&](std::string_view path) { return side_file(name, path, edited); });
    finish(read);
    return read;
  });
  if (same_surface(scene, *built.asset.scene)) {
    return std::nullopt;
  }
  return scene;
}

}  // namespace

Changes edit_model(const BuiltAsset& built, float scale, EditLookup& edited, Diagnostics& diagnostics) {
  std::optional<Scene> model;
  std::string cause;
  for (const Target target : {Target::glb, Target::gltf, Target::obj}) {
    const std::string name = built.stem + std::string(extension_of(target));
    if (std::optional<Scene> scene = edited_model(built, target, name, edited, diagnostics)) {
      if (model && !same_surface(*model, *scene)) {
        fail(Code::clash, "{} and {} are different edits of one model; keep one", cause, name);
      }
      model = std::move(scene);
      cause = name;
    }
  }
  Changes changes;
  if (!model) {
    return changes;
  }
  Scene unscaled = *model;
  finish(unscaled, 1 / scale);
  const auto splices = within(cause, [&] { return built.document->put(unscaled, diagnostics); });
  if (!splices) {
    diagnostics.warn(
        Code::left_out,
        fmt::format("{} differs from what convert writes with these options, but {} models are not put back", cause,
                    built.format),
        cause);
    return changes;
  }
  for (const Splice& splice : *splices) {
    changes.patches.emplace_back(splice.old, Source("", splice.bytes), cause);
  }
  changes.expected[built.stem].model = std::move(model);
  return changes;
}

}  // namespace ripkit
