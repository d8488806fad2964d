#include "batch/run/builds.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "batch/plan/naming.hpp"
#include "batch/plan/selections.hpp"
#include "batch/run/idle_options.hpp"
#include "io/paths.hpp"
#include "model/finish.hpp"
#include "model/nodes.hpp"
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

/// Drops the model, and the messages about it. Pictures that belong beside it stay.
void drop_model(Asset& asset, Diagnostics& diagnostics) {
  asset.scene.reset();
  diagnostics.keep_if(
      [&](const Message& message) { return std::ranges::contains(asset.images, message.subject, &Image::name); });
}

/// Drops the kind that `--only` does not name. False if that leaves nothing to deliver or to report.
bool keep_only(AssetKind kind, Asset& asset, Diagnostics& diagnostics) {
  if (kind == AssetKind::images) {
    if (!asset.scene) {
      return true;
    }
    drop_model(asset, diagnostics);
    diagnostics.mark_applied(only_option);
    return !asset.images.empty();
  }
  if (!asset.scene || !asset.images.empty()) {
    diagnostics.mark_applied(only_option);
  }
  asset.image.reset();
  asset.images.clear();
  return asset.scene.has_value();
}

/// False if the scene has none of the nodes.
bool keep_named_nodes(Scene& scene, WalkContext& context, Diagnostics& diagnostics) {
  const bool has_any = select_nodes(scene, [&](const std::string& name) {
    bool is_named = false;
    for (const std::string& pattern : context.options.nodes) {
      if (matches_wildcard(pattern, name)) {
        diagnostics.mark_applied(node_option(pattern));
        is_named = true;
      }
    }
    return is_named;
  });
  if (has_any) {
    context.node_found = true;
  }
  return has_any;
}

enum class Fate { deliver, nothing_left, passed_over };

/// Brings what a document has built into the form that the options ask for.
Fate apply_options(Asset& asset, std::string_view name, WalkContext& context, Diagnostics& diagnostics) {
  const Options& options = context.options;
  if (options.only && !keep_only(*options.only, asset, diagnostics)) {
    return Fate::passed_over;
  }
  if (!asset.scene) {
    return asset.image || !asset.images.empty() ? Fate::deliver : Fate::nothing_left;
  }
  Scene& scene = *asset.scene;
  diagnostics.mark_applied(model_options);
  scene.name = scene.name.empty() ? std::string(name) : scene.name;
  finish(scene, options.scale);
  if (options.pose) {
    take_pose(scene, context, diagnostics);
  }
  if (fails_for_lack_of_geometry(scene, diagnostics)) {
    return Fate::nothing_left;
  }
  return options.nodes.empty() || keep_named_nodes(scene, context, diagnostics) ? Fate::deliver : Fate::passed_over;
}

}  // namespace

std::optional<std::string> unmatched_nodes(const WalkContext& context) {
  if (context.options.nodes.empty() || context.node_found) {
    return std::nullopt;
  }
  return fmt::format("no model has a node that matches --node {}; `ripkit dump --verbose` lists them",
                     join(context.options.nodes));
}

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
      }
      const Fate fate = apply_options(asset, name, context, own);
      if (fate == Fate::passed_over) {
        own.keep_if([](const Message& /*message*/) { return false; });
        tally.passed_over = true;
      }
      if (fate != Fate::deliver) {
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
