#include "batch/run/builds.hpp"

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "batch/plan/naming.hpp"
#include "batch/plan/selections.hpp"
#include "batch/run/idle_options.hpp"
#include "io/paths.hpp"
#include "model/finish.hpp"
#include "model/pose.hpp"

namespace ripkit {
namespace {

std::string with_suffix(const std::string& path, const std::string& suffix) {
  return join_path(parent_of(path), fitted_stem(std::string(last_part_of(path)) + suffix));
}

/// A model without geometry fails if files are missing or damaged, with one error in place of all the warnings.
bool fails_for_lack_of_geometry(const Scene& scene, Diagnostics& diagnostics) {
  if (!scene.meshes.empty()) {
    return false;
  }
  Diagnostics errors;
  std::vector<Message> losses;
  for (const Message& message : diagnostics.messages()) {
    if (message.level == Level::error) {
      errors.add(message);
    } else if (message.level == Level::warning &&
               (message.code == Code::missing_companion || message.code == Code::bad_companion)) {
      losses.push_back(message);
    }
  }
  if (errors.messages().empty() && !losses.empty()) {
    const std::string more = losses.size() > 1 ? "; and " + counted(losses.size() - 1, "more file") : "";
    errors.error(losses.front().code, fmt::format("has no geometry left: {}{}", losses.front().text, more),
                 losses.front().subject);
  }
  if (errors.messages().empty()) {
    return false;
  }
  diagnostics = std::move(errors);
  return true;
}

void take_pose(Scene& scene, WalkContext& context, Diagnostics& diagnostics) {
  const Pose& pose = *context.options.pose;
  const Animation* animation = find_animation(scene, pose.animation);
  if (animation == nullptr) {
    if (!scene.skins.empty() || !scene.animations.empty()) {
      diagnostics.note(Code::default_used,
                       fmt::format("has no animation '{}', so its default pose is used", pose.animation));
    }
    return;
  }
  context.pose_found = true;
  if (pose.frame >= animation->frame_count()) {
    fail(Code::usage, "--pose: {} has frames 0 to {}, and no frame {}", animation->name, animation->frame_count() - 1,
         pose.frame);
  }
  set_pose(scene, *animation, pose.frame);
}

/// Keeps only the pictures that `--select` names, and drops the messages about the others. False if none is named.
bool select_pictures(Asset& asset, const std::string& member, MemberFilter& filter, Diagnostics& diagnostics) {
  asset.scene.reset();
  asset.image.reset();
  std::erase_if(asset.images, [&](const Image& image) { return !filter.takes(join_path(member, image.name)); });
  bool selected = !asset.images.empty();
  diagnostics.keep_if([&](const Message& message) {
    const bool is_named = !message.subject.empty() && filter.takes(join_path(member, message.subject));
    selected |= is_named;
    return is_named || message.subject.empty();
  });
  return selected;
}

}  // namespace

BuildTally build_all(const OpenedFile& file, std::string_view name, const WalkPosition& position, WalkContext& context,
                     AssetSink& sink, Diagnostics& diagnostics) {
  const Document& document = *file.document;
  BuildTally tally{.selected = position.selected};
  Outline outline = position.outline();
  for (const auto& [selection, suffix] : selections_of(document, context.options, outline)) {
    if (selection.variant) {
      context.variant_found = true;
    }
    Diagnostics own = file.diagnostics;
    guarded(own, [&] {
      context.throw_if_stopped();
      Asset asset = document.build({context.build_options, selection, own, outline});
      own.merge(file.companions.faults());
      // An input that is neither an archive nor a set of pictures is not subject to --select.
      if (!position.selected && (position.depth > 0 || (!asset.scene && !asset.image))) {
        tally.selected |= select_pictures(asset, position.member, context.filter, own);
      }
      if (asset.scene) {
        note_defaults(document, selection, context.options, own);
        own.mark_applied(model_options);
        asset.scene->name = asset.scene->name.empty() ? std::string(name) : asset.scene->name;
        finish(*asset.scene, context.options.scale);
        if (context.options.pose) {
          take_pose(*asset.scene, context, own);
        }
      }
      if (asset.scene ? fails_for_lack_of_geometry(*asset.scene, own) : !asset.image && asset.images.empty()) {
        return;
      }
      ++tally.assets;
      BuiltAsset built{.asset = std::move(asset),
                       .member = position.member,
                       .stem = with_suffix(position.stem, suffix),
                       .folder = with_suffix(folder_for(position.stem), suffix),
                       .suffix = suffix,
                       .format = file.format->name,
                       .diagnostics = own,
                       .outline = outline,
                       .outer_warnings = position.outer_warnings,
                       .companions_modified = file.companions.newest(),
                       .document = &document};
      sink.take(built);
    });
    diagnostics.merge(own);
    outline = {};  // `dump` describes the first build
  }
  return tally;
}

}  // namespace ripkit
