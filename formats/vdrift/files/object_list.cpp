#include "vdrift/files/object_list.hpp"

#include "base/fail.hpp"
#include "base/typed_text.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/files/words.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::int64_t fewest_words = 14;

bool names_mesh(std::string_view word) { return equal_ignoring_case(file_extension(word), ".joe"); }

/// The track editor's prototype has no count, and gives each mesh a position and an angle.
bool is_prototype(std::string_view text) {
  Words words(text);
  return text.starts_with("#VDrift object list file format v0.1") || (!words.at_end() && names_mesh(words.word("")));
}

ObjectBody read_object(Words& words, std::int64_t word_count) {
  ObjectBody object{std::string(words.word("a mesh"))};
  object.textures.emplace_back(words.word("a texture"));
  object.mipmaps = words.number("the mipmap flag") != 0;
  object.unlit = words.number("the unlit flag") != 0;
  object.sky = words.number("the skybox flag") != 0;
  const float mode = words.number("the blend mode");
  object.blended = mode == 1;
  object.double_sided = mode == 2;
  for (std::int64_t i = 6; i < word_count; ++i) {
    if (i == 9) {
      object.collidable = words.number("the collision flag") != 0;
    } else if (i == 14) {
      object.shadow = words.number("the shadow flag") != 0;
    } else if (i == 15) {
      object.wrap_mode = words.number("the wrap mode");
    } else if (i == 16) {
      object.surface = words.number("the surface");
    } else {
      words.word("a value for the physics");
    }
  }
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
  return count == ObjectList::usual_word_count ? Match::certain : Match::possible;
}

ObjectList read_object_list(const Source& source) {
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
  ObjectList list{word_count};
  while (!words.at_end()) {
    check_limit(list.objects.size() + 1, limits::nodes, "objects");
    list.objects.push_back(read_object(words, word_count));
  }
  return list;
}

}  // namespace ripkit::vdrift
