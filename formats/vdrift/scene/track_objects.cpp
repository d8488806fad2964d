#include "vdrift/scene/track_objects.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::vdrift {
namespace {

std::int64_t surface_index(float stored) { return static_cast<std::int64_t>(std::clamp(stored, -1.F, 1e9F)); }

void set_clamping(DrawStyle& style, float mode) {
  style.wrap_u = mode == 1 || mode == 2 ? Wrap::clamp : Wrap::repeat;
  style.wrap_v = mode == 1 || mode == 3 ? Wrap::clamp : Wrap::repeat;
}

TrackObject object_of(const ListedObject& listed) {
  TrackObject object{.mesh = listed.mesh,
                     .sky = listed.sky,
                     .shadow = listed.shadow,
                     .collidable = listed.collidable,
                     .surface = surface_index(listed.surface)};
  object.style = {.diffuse = listed.texture,
                  .alpha = listed.blend_mode == 1 ? DrawStyle::Alpha::blend : DrawStyle::Alpha::cut_out,
                  .double_sided = listed.blend_mode == 2,
                  .unlit = listed.unlit,
                  .mipmaps = listed.mipmaps};
  set_clamping(object.style, listed.wrap_mode);
  return object;
}

/// A list names no specular or normal maps: they count if they lie beside the texture.
void add_implicit_maps(std::vector<TrackObject>& objects, const LinkContext& context, const std::string& folder) {
  std::map<std::string, std::pair<std::string, std::string>> by_diffuse;
  for (TrackObject& object : objects) {
    DrawStyle& style = object.style;
    const auto if_there = [&](std::string_view suffix) {
      const std::string name = fmt::format("{}{}", style.diffuse.substr(0, style.diffuse.size() - 4), suffix);
      return context.companions.find(name, {folder}) ? name : "";
    };
    const auto [known, is_new] = by_diffuse.try_emplace(style.diffuse);
    if (is_new) {
      known->second = {if_there("-misc1.png"), if_there("-misc2.png")};
    }
    std::tie(style.specular, style.normal) = known->second;
  }
}

TrackObject object_of(const Config& instance, const Config& body) {
  TrackObject object{.mesh = body.folder + std::string(body.text("model")),
                     .placement = {position_of(instance), rotation_of(instance)},
                     .sky = body.flag("skybox"),
                     .shadow = body.flag("isashadow"),
                     .collidable = body.has("mass"),
                     .mass = body.number("mass"),
                     .surface = surface_index(body.number("surface"))};
  DrawStyle& style = object.style;
  style.set_textures(body.names("texture"));
  style.alpha = body.flag("alphablend") ? DrawStyle::Alpha::blend : DrawStyle::Alpha::cut_out;
  style.double_sided = body.flag("doublesided");
  style.unlit = body.flag("nolighting");
  style.mipmaps = body.flag("mipmap", true);
  set_clamping(style, body.number("clampuv"));
  return object;
}

}  // namespace

std::vector<TrackObject> link_objects(const ObjectList& list, const LinkContext& context, const SearchPath& folders) {
  if (list.word_count != ObjectList::usual_word_count) {
    warn_unconfirmed(context.diagnostics, fmt::format("a list with {} words an object", list.word_count));
  }
  std::vector<TrackObject> objects(list.objects.size());
  std::ranges::transform(list.objects, objects.begin(), [](const ListedObject& listed) { return object_of(listed); });
  add_implicit_maps(objects, context, folders.front());
  return objects;
}

std::vector<TrackObject> link_objects(const ConfigFile& sections, const LinkContext& context,
                                      const SearchPath& folders) {
  const Config file = link_config(sections, context, folders);
  const Config* instances = file.section("object");
  std::vector<TrackObject> objects;
  if (instances == nullptr) {
    return objects;
  }
  for (const auto& [key, instance] : instances->sections) {
    if (const Config* body = instance.section("body"); body != nullptr && body->has("model")) {
      objects.push_back(object_of(instance, *body));
    } else {
      context.diagnostics.warn(Code::malformed, fmt::format("[object.{}] has no body with a model", instance.name));
    }
  }
  return objects;
}

}  // namespace ripkit::vdrift
