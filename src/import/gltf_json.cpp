#include "import/gltf_json.hpp"

#include <cmath>
#include <limits>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t deepest_json = 64;

/// 0 stands for an index or a size, 0.5 for any number, and "*" for any key.
constexpr std::string_view geometry_pattern = R"({
  "asset": {"version": ""}, "extensionsRequired": [""], "extensionsUsed": [""],
  "buffers": [{"uri": "", "byteLength": 0}], "images": [{"uri": ""}],
  "bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 0, "byteStride": 0}],
  "accessors": [{"bufferView": 0, "byteOffset": 0, "componentType": 0, "normalized": true, "count": 0, "type": "",
    "sparse": {"count": 0, "indices": {"bufferView": 0, "byteOffset": 0, "componentType": 0},
               "values": {"bufferView": 0, "byteOffset": 0}}}],
  "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 0, "extensions": {
    "KHR_texture_transform": {"offset": [0.5], "rotation": 0.5, "scale": [0.5], "texCoord": 0}}}}}],
  "meshes": [{"name": "", "weights": [0.5],
              "primitives": [{"attributes": {"*": 0}, "indices": 0, "material": 0, "mode": 0}]}],
  "skins": [{"joints": [0], "inverseBindMatrices": 0}],
  "nodes": [{"name": "", "children": [0], "mesh": 0, "skin": 0, "weights": [0.5],
             "matrix": [0.5], "translation": [0.5], "rotation": [0.5], "scale": [0.5]}],
  "scenes": [{"nodes": [0]}], "scene": 0
})";

/// Each bracket costs the parser far more than its one byte.
void check_brackets(std::string_view text) {
  std::uint64_t depth = 0;
  std::uint64_t opened = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += text[i] == '\\' ? 1 : 0;
    } else if (text[i] == '{' || text[i] == '[') {
      check_limit(++depth, deepest_json, "levels of JSON");
      check_limit(++opened, limits::nodes, "JSON objects and arrays");
    } else if ((text[i] == '}' || text[i] == ']') && depth > 0) {
      --depth;
    }
  }
}

Json parsed_json(std::string_view text) {
  check_brackets(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    // Its own message quotes the file, at any length.
    fail(Code::malformed, "expected a GLB or glTF, but byte {} of its JSON is wrong", error.byte);
  } catch (const Json::out_of_range&) {
    fail(Code::malformed, "a number in its JSON is too large");
  }
}

Json checked_number(const Json& value, bool is_whole, std::string_view key) {
  const double number = value.is_number() ? value.get<double>() : std::numeric_limits<double>::infinity();
  if (!is_whole && std::abs(number) <= std::numeric_limits<float>::max()) {
    return number;
  }
  if (is_whole && number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number)) {
    return static_cast<unsigned>(number);
  }
  fail(Code::malformed, "\"{}\": expected {}", key,
       is_whole ? "a whole number from 0 to 2147483647" : "a number that a float holds");
}

/// Recurses no deeper than the pattern goes.
Json pruned(const Json& value, const Json& pattern, std::string_view key) {
  if (pattern.is_number()) {
    return checked_number(value, pattern.is_number_integer(), key);
  }
  if (value.type() != pattern.type()) {
    fail(Code::malformed, "\"{}\": expected JSON of type {}, found {}", key, pattern.type_name(), value.type_name());
  }
  if (!value.is_structured()) {
    return value;
  }
  Json kept(value.type());
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_array()) {
      kept.push_back(pruned(*item, pattern.front(), key));
    } else if (const auto inner = pattern.find(pattern.contains("*") ? "*" : item.key()); inner != pattern.end()) {
      kept[item.key()] = pruned(*item, *inner, item.key());
    }
  }
  return kept;
}

}  // namespace

Json geometry_json(Bytes text) { return pruned(parsed_json(text_of(text)), Json::parse(geometry_pattern), "glTF"); }

}  // namespace ripkit
