#include "fuzz/checks.hpp"

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "codec/image_file.hpp"
#include "ripkit/diagnostics.hpp"

namespace ripkit::fuzz {
namespace {

using Json = nlohmann::json;
using Numbers = std::vector<double>;

void require(bool holds, std::string_view rule) {
  if (!holds) {
    throw std::logic_error("the output breaks the rule that " + std::string(rule));
  }
}

Bytes part_of(Bytes bytes, std::size_t offset, std::size_t size) {
  require(offset <= bytes.size() && size <= bytes.size() - offset, "data lies within its buffer");
  return bytes.subspan(offset, size);
}

template <typename T>
T value_at(Bytes bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, part_of(bytes, offset, sizeof value).data(), sizeof value);
  return value;
}

bool is_unit(std::span<const double> vector) {
  return std::abs(std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0)) - 1) < 5e-4;
}

const Json& list_of(const Json& owner, const char* key) {
  static const Json none = Json::array();
  return owner.contains(key) ? owner.at(key) : none;
}

/// JSON writers turn NaN into null.
void check_values(const Json& json) {
  require(!json.is_null() && !(json.is_array() && json.empty()), "no value is null and no list empty");
  require(!json.is_number() || std::isfinite(json.get<float>()), "numbers are floats");
  for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
    if (json.is_array() || item.key() != "extras") {
      check_values(*item);
    }
  }
}

class Glb {
 public:
  explicit Glb(Bytes file) {
    require(value_at<std::uint32_t>(file, 8) == file.size() && file.size() % 4 == 0, "a GLB gives its size");
    const std::size_t json_size = value_at<std::uint32_t>(file, 12);
    json_ = Json::parse(chars_of(part_of(file, 20, json_size)));
    if (json_.contains("buffers")) {
      buffer_ = part_of(file, 28 + json_size, json_.at("buffers").at(0).at("byteLength"));
    }
  }

  void check() const {
    check_values(json_);
    for (const Json& mesh : list_of(json_, "meshes")) {
      for (const Json& primitive : mesh.at("primitives")) {
        check_primitive(primitive);
      }
    }
    std::set<std::size_t> children;
    for (const Json& node : list_of(json_, "nodes")) {
      check_node(node);
      for (const Json& child : list_of(node, "children")) {
        require(&item("nodes", child) > &node && children.insert(child.get<std::size_t>()).second, "nodes form trees");
      }
    }
    for (const Json& texture : list_of(json_, "textures")) {
      item("images", texture.at("source"));
    }
    for (const Json& image : list_of(json_, "images")) {
      check_image(bytes_in(item("bufferViews", image.at("bufferView"))));
    }
  }

 private:
  const Json& item(const char* list, const Json& index) const { return json_.at(list).at(index.get<std::size_t>()); }

  Bytes bytes_in(const Json& view) const {
    return part_of(buffer_, view.value("byteOffset", 0U), view.at("byteLength"));
  }

  Numbers read(const Json& index) const {
    const Json& accessor = item("accessors", index);
    const Json& view = item("bufferViews", accessor.at("bufferView"));
    const Bytes bytes = bytes_in(view);
    const std::string type = accessor.at("type");
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int component = accessor.at("componentType");
    const std::size_t size = component == 5123 ? 2 : 4;
    const std::size_t start = accessor.value("byteOffset", 0U);
    const std::size_t stride = view.value("byteStride", width * size);
    Numbers numbers(accessor.at("count").get<std::size_t>() * width);
    require(!numbers.empty() && (view.value("byteOffset", 0U) + start) % size == 0, "accessors are filled and aligned");
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::size_t at = start + i / width * stride + i % width * size;
      numbers[i] = component == 5126   ? double{value_at<float>(bytes, at)}
                   : component == 5125 ? value_at<std::uint32_t>(bytes, at)
                                       : value_at<std::uint16_t>(bytes, at);
      require(std::isfinite(numbers[i]), "numbers are finite");
    }
    return numbers;
  }

  void check_primitive(const Json& primitive) const {
    const Json& attributes = primitive.at("attributes");
    const std::size_t count = item("accessors", attributes.at("POSITION")).at("count");
    const Numbers indices = read(primitive.at("indices"));
    require(std::ranges::max(indices) < static_cast<double>(count), "indices name vertices");
    require(primitive.value("mode", 4) != 4 || indices.size() % 3 == 0, "triangles are whole");
    Numbers total_weights(attributes.contains("WEIGHTS_0") ? count : 0);
    for (const auto& [name, index] : attributes.get_ref<const Json::object_t&>()) {
      require(item("accessors", index).at("count") == count, "attributes are equally long");
      const Numbers numbers = read(index);
      const std::size_t width = numbers.size() / count;
      for (std::size_t i = 0; (name == "NORMAL" || name == "TANGENT") && i < count; ++i) {
        require(is_unit({&numbers[i * width], 3}), "directions have unit length");
      }
      for (std::size_t i = 0; name.starts_with("WEIGHTS_") && i < numbers.size(); ++i) {
        total_weights.at(i / 4) += numbers[i];
      }
      require(name != "COLOR_0" || (std::ranges::min(numbers) >= 0 && std::ranges::max(numbers) <= 1), "colours fit");
    }
    for (const double total : total_weights) {
      require(std::abs(total - 1) < 2e-6, "weights add up to 1");
    }
    if (primitive.contains("material")) {
      const Json& material = item("materials", primitive.at("material"));
      const Json base = material.value("/pbrMetallicRoughness/baseColorTexture"_json_pointer, Json());
      require(base.is_null() || attributes.contains("TEXCOORD_" + std::to_string(base.value("texCoord", 0))),
              "a texture has its UVs");
    }
  }

  void check_node(const Json& node) const {
    require(!node.contains("rotation") || is_unit(node.at("rotation").get<Numbers>()), "rotations have unit length");
    if (node.contains("camera")) {
      const Json& lens = item("cameras", node.at("camera")).at("perspective");
      require(lens.at("znear") > 0 && lens.at("zfar") > lens.at("znear"), "a camera sees something");
    }
    if (!node.contains("mesh")) {
      require(!node.contains("skin"), "a skin has a mesh");
      return;
    }
    for (const Json& primitive : item("meshes", node.at("mesh")).at("primitives")) {
      if (node.contains("skin")) {
        const Json& skin = item("skins", node.at("skin"));
        const std::size_t joints = skin.at("joints").size();
        require(read(skin.at("inverseBindMatrices")).size() == 16 * joints, "each joint has a matrix");
        require(std::ranges::max(read(primitive.at("attributes").at("JOINTS_0"))) < static_cast<double>(joints),
                "vertices name joints");
      }
    }
  }

  Json json_;
  Bytes buffer_;
};

}  // namespace

void check_glb(Bytes glb) try { Glb(glb).check(); } catch (const Json::exception& error) {
  require(false, std::string("the JSON is whole: ") + error.what());
}

void check_obj(std::string_view text) {
  require(text.ends_with("\n# end\n"), "the last line marks the end");
  std::int64_t vertices = 0;
  std::size_t vertex_words = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> words = split_words(line);
    if (line.starts_with("v ")) {
      require(vertices == 0 || words.size() == vertex_words, "all vertices have a colour, or none");
      vertex_words = words.size();
      ++vertices;
    }
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (words[0].starts_with('v')) {
        require(parse_number(words[i]).has_value(), "numbers are finite");
      } else if (words[0] == "f" || words[0] == "l") {
        const std::int64_t index = parse_integer(words[i].substr(0, words[i].find('/'))).value_or(0);
        require(index >= 1 && index <= vertices, "indices name vertices");
      }
    }
  }
}

void check_image(Bytes file) try {
  check_intact(std::get<ImageFile>(open_image(Source("", Blob(nullptr, file))).image.load()));
} catch (const Error& error) {
  require(false, std::string("images are intact: ") + error.what());
}

}  // namespace ripkit::fuzz
