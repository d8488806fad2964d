#include "vdrift/track_objects.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/typed_text.hpp"
#include "model/unconfirmed.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/config.hpp"
#include "vdrift/words.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::int64_t fewest_words = 14;
constexpr std::int64_t usual_words = 17;

bool names_mesh(std::string_view word) { return equal_ignoring_case(file_extension(word), ".joe"); }

/// The track editor's prototype has no count, and gives each mesh a position and an angle.
bool is_prototype(std::string_view text) {
  Words words(text);
  return text.starts_with("#VDrift object list file format v0.1") || (!words.at_end() && names_mesh(words.word("")));
}

void set_clamping(Look& look, float mode) {
  look.wrap_u = mode == 1 || mode == 2 ? Wrap::clamp : Wrap::repeat;
  look.wrap_v = mode == 1 || mode == 3 ? Wrap::clamp : Wrap::repeat;
}

TrackObject read_object(Words& words, std::int64_t word_count) {
  TrackObject object{std::string(words.word("a mesh"))};
  Look& look = object.look;
  look.diffuse = words.word("a texture");
  look.mipmaps = words.number("the mipmap flag") != 0;
  look.unlit = words.number("the unlit flag") != 0;
  object.sky = words.number("the skybox flag") != 0;
  const float mode = words.number("the blend mode");
  look.alpha = mode == 1 ? Look::Alpha::blend : Look::Alpha::cut_out;
  look.double_sided = mode == 2;
  for (std::int64_t i = 6; i < word_count; ++i) {
    if (i == 9) {
      object.collidable = words.number("the collision flag") != 0;
    } else if (i == 14) {
      object.shadow = words.number("the shadow flag") != 0;
    } else if (i == 15) {
      set_clamping(look, words.number("the wrap mode"));
    } else if (i == 16) {
      object.surface = static_cast<std::int64_t>(std::clamp(words.number("the surface"), -1.F, 1e9F));
    } else {
      words.word("a value for the physics");
    }
  }
  return object;
}

/// A list names no specular or normal maps: they count if they lie beside the texture.
void add_implicit_maps(std::vector<TrackObject>& objects, const Context& context, const std::string& folder) {
  std::map<std::string, std::pair<std::string, std::string>> by_diffuse;
  for (TrackObject& object : objects) {
    Look& look = object.look;
    const auto if_there = [&](std::string_view suffix) {
      const std::string name = fmt::format("{}{}", look.diffuse.substr(0, look.diffuse.size() - 4), suffix);
      return context.companions.find(name, {folder}) ? name : "";
    };
    const auto [known, is_new] = by_diffuse.try_emplace(look.diffuse);
    if (is_new) {
      known->second = {if_there("-misc1.png"), if_there("-misc2.png")};
    }
    std::tie(look.specular, look.normal) = known->second;
  }
}

TrackObject object_of(const Config& instance, const Config& body) {
  TrackObject object{.mesh = body.folder + std::string(body.text("model")),
                     .placement = {position_of(instance), rotation_of(instance)},
                     .sky = body.flag("skybox"),
                     .shadow = body.flag("isashadow"),
                     .collidable = body.has("mass"),
                     .mass = body.number("mass"),
                     .surface = static_cast<std::int64_t>(std::clamp(body.number("surface"), -1.F, 1e9F))};
  Look& look = object.look;
  look.set_textures(body.names("texture"));
  look.alpha = body.flag("alphablend") ? Look::Alpha::blend : Look::Alpha::cut_out;
  look.double_sided = body.flag("doublesided");
  look.unlit = body.flag("nolighting");
  look.mipmaps = body.flag("mipmap", true);
  set_clamping(look, body.number("clampuv"));
  return object;
}

}  // namespace

Match match_object_list(std::string_view text) {
  if (is_prototype(text)) {
    return Match::possible;
  }
  Words words(text);
  const std::int64_t count = words.at_end() ? 0 : parse_integer(words.word("")).value_or(0);
  if (count < fewest_words || words.at_end() || !names_mesh(words.word(""))) {
    return Match::no;
  }
  return count == usual_words ? Match::certain : Match::possible;
}

std::vector<TrackObject> read_object_list(const Source& source, const Context& context, const SearchPath& folders) {
  const std::string text = typed_text_of(source.read().bytes());
  if (is_prototype(text)) {
    fail(Code::unsupported,
         "this list is from a prototype of the track editor (v0.1): it names no textures, and "
         "the game cannot read it either");
  }
  Words words(text);
  const std::int64_t word_count = words.count("the number of words for each object");
  if (word_count < fewest_words) {
    words.reject(Code::malformed, fmt::format("expected at least {} words for each object", fewest_words));
  }
  std::vector<TrackObject> objects;
  while (!words.at_end()) {
    check_limit(objects.size() + 1, limits::nodes, "objects");
    objects.push_back(read_object(words, word_count));
  }
  if (word_count != usual_words) {
    warn_unconfirmed(context.diagnostics, fmt::format("a list with {} words an object", word_count));
  }
  add_implicit_maps(objects, context, folders.front());
  return objects;
}

std::vector<TrackObject> read_object_sections(const Source& source, const Context& context, const SearchPath& folders) {
  const Config file = read_config(source, context, folders);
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
