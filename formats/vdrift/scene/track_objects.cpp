// The objects of a track, from either kind of list.
#include "base/fail.hpp"
#include "model/unconfirmed.hpp"
#include "vdrift/scene/track.hpp"

namespace ripkit::vdrift {
namespace {

/// A list names no specular or normal maps: they count if they lie beside the diffuse texture.
std::vector<std::string> with_implicit_maps(const std::string& diffuse, const Companions& companions,
                                            const std::string& folder) {
  std::vector textures{diffuse};
  for (const std::string_view suffix : {"-misc1.png", "-misc2.png"}) {
    const std::string name = fmt::format("{}{}", diffuse.substr(0, diffuse.size() - 4), suffix);
    textures.push_back(companions.find(name, {folder}) ? name : "");
  }
  return textures;
}

ObjectBody body_of(const Config& body) {
  return {.mesh = body.folder + std::string(body.text("model")),
          .textures = body.names("texture"),
          .mipmaps = body.flag("mipmap", true),
          .unlit = body.flag("nolighting"),
          .sky = body.flag("skybox"),
          .blended = body.flag("alphablend"),
          .double_sided = body.flag("doublesided"),
          .shadow = body.flag("isashadow"),
          .collidable = body.has("mass"),
          .wrap_mode = body.number("clampuv"),
          .surface = body.number("surface"),
          .mass = body.number("mass")};
}

}  // namespace

std::vector<TrackObject> link_objects(ObjectList list, const LinkContext& context, const SearchPath& folders) {
  if (list.word_count != ObjectList::usual_word_count) {
    warn_unconfirmed(context.diagnostics, fmt::format("a list with {} words an object", list.word_count));
  }
  std::map<std::string, std::vector<std::string>> by_diffuse;
  std::vector<TrackObject> objects;
  for (ObjectBody& body : list.objects) {
    const auto [known, is_new] = by_diffuse.try_emplace(body.textures.front());
    if (is_new) {
      known->second = with_implicit_maps(known->first, context.companions, folders.front());
    }
    body.textures = known->second;
    objects.push_back({std::move(body)});
  }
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
      const Trs placement{position_of(instance), rotation_of(instance)};
      objects.push_back({body_of(*body), placement});
    } else {
      context.diagnostics.warn(Code::malformed, fmt::format("[object.{}] has no body with a model", instance.name));
    }
  }
  return objects;
}

}  // namespace ripkit::vdrift
