// The three ways in which a material's parameters are stored.
#include "ubisoft/files/material.hpp"

#include "base/attempt.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "ubisoft/files/chunks.hpp"
#include "ubisoft/files/stream.hpp"

namespace ripkit::ubisoft {
namespace {

constexpr std::string_view tam_magic{"TAM\0", 4};

constexpr std::array<std::string_view, 20> known_names{
    "AlphaBlendEnabled", "AlphaTestEnabled",  "DiffuseColor1",  "DiffuseColor2",       "DiffuseColorBase",
    "DiffuseTexture1",   "DiffuseTexture2",   "DiffuseTiling1", "DiffuseTiling2",      "DiffuseUVTiling1",
    "EmissiveTexture",   "MaskTexture1",      "MaskTiling1",    "IlluminationTexture", "NormalTexture1",
    "SpecularColor1",    "SpecularColorBase", "SpecularPower",  "SpecularTexture1",    "TwoSided"};

std::uint32_t key_of(std::string_view name) { return crc32(bytes_of(name)); }

void add(GameMaterial& material, Parameter parameter) {
  check_limit(material.parameters.size() + 1, limits::xbg_parameters, "parameters of a material");
  if (!std::ranges::all_of(parameter.numbers, [](float number) { return std::isfinite(number); })) {
    parameter.numbers.clear();
  }
  material.parameters.push_back(std::move(parameter));
}

Parameter named(std::string_view name) { return {key_of(name), std::string(name)}; }

/// Far Cry 2 and Avatar: from the shader's name on, an .xbm and an embedded material are alike.
GameMaterial read_lists(std::string_view name, Reader payload) {
  GameMaterial material{std::string(name), std::string(read_string(payload, "shader"))};
  for (std::uint32_t left = payload.count(10, "texture count"); left > 0; --left) {
    const std::string_view path = read_string(payload, "texture path");
    Parameter parameter = named(read_string(payload, "key"));
    parameter.text = path;
    add(material, std::move(parameter));
  }
  for (unsigned length = 1; length <= 4; ++length) {
    for (std::uint32_t left = payload.count(9, "vector count"); left > 0; --left) {
      Parameter parameter = named(read_string(payload, "key"));
      parameter.numbers = payload.array<float>(length, "value");
      add(material, std::move(parameter));
    }
  }
  for (std::uint32_t left = payload.count(9, "integer count"); left > 0; --left) {
    Parameter parameter = named(read_string(payload, "key"));
    parameter.numbers = {static_cast<float>(payload.i32("value"))};
    add(material, std::move(parameter));
  }
  return material;
}

GameMaterial read_xbm(Bytes file) {
  const Reader payload = require_chunk(read_chunks(file), "LTMD");
  // Five unknown bytes come first, but other lengths are reported.
  auto material = first_fit(std::array{5U, 9U, 1U, 0U}, [&](std::size_t start) {
    Reader rest = payload.at(start, "the material's name");
    const std::string_view name = read_string(rest, "material name");
    return read_lists(name, rest);
  });
  return material ? std::move(*material) : throw Error(material.error().front());
}

/// Far Cry 3 and later: a tree of objects whose fields are untyped bytes.
class ObjectTree {
 public:
  explicit ObjectTree(const Reader& file) : file_(file) {}

  /// The objects lie in preorder, and only their fields matter, so the shape of the tree is not kept.
  GameMaterial read() {
    file_.skip(16, "object tree header");
    GameMaterial material;
    for (std::uint64_t pending = 1; pending > 0; --pending) {
      if (const Count children = read_count(file_); !children.refers_back) {
        pending += children.value;
        read_object(material);
      }
    }
    return material;
  }

 private:
  struct Count {
    std::uint32_t value;
    bool refers_back;
  };

  static Count read_count(Reader& file) {
    const std::uint8_t first = file.u8("count");
    return {first < 0xFE ? first : file.u32("count"), first == 0xFE};
  }

  Reader read_field() {
    const std::size_t start = file_.position();
    const Count size = read_count(file_);
    if (!size.refers_back) {
      return file_.take(size.value, "field");
    }
    if (size.value <= start) {
      Reader earlier = file_.at(start - size.value);
      if (const Count own_size = read_count(earlier); !own_size.refers_back) {
        return earlier.take(own_size.value, "field");
      }
    }
    file_.reject(Code::malformed, "a field refers back to something that is not a field");
  }

  /// No type is stored, so it is inferred from the size and content of the value.
  static Parameter parameter_of(std::uint32_t key, Reader value) {
    Parameter parameter{key};
    if (value.size() == 1) {
      parameter.numbers = {static_cast<float>(value.u8())};
    } else if (const auto text = Reader(value).text(std::min(value.size(), std::size_t{limits::xbg_name_bytes}));
               equal_ignoring_case(file_extension(text), ".xbt")) {
      parameter.text = text;
    } else if (value.size() == 4 && Reader(value).u32() <= 0xFFFF) {
      parameter.numbers = {static_cast<float>(value.u32())};
    } else if (value.size() % 4 == 0 && value.size() <= 16) {
      parameter.numbers = value.array<float>(value.size() / 4, "value");
    }
    return parameter;
  }

  void read_object(GameMaterial& material) {
    constexpr std::uint32_t name_field = 0x5E237E06;
    constexpr std::uint32_t value_field = 0x1D775834;
    file_.u32("object type");
    std::optional<std::uint32_t> key;
    std::optional<Reader> value;
    for (std::uint32_t left = read_count(file_).value; left > 0; --left) {
      const std::uint32_t field_name = file_.u32("field name");
      Reader field = read_field();
      if (field_name == name_field && field.size() == 4) {
        key = field.u32();
      } else if (field_name == value_field) {
        value = field;
      }
    }
    if (key && value) {
      add(material, parameter_of(*key, *value));
    }
  }

  Reader file_;
};

Parameter read_typed_parameter(Stream& file) {
  const std::uint8_t type = file.u8("parameter type");
  if (type < 1 || type > 11) {
    file.reader().reject(Code::unsupported, "material parameter type {} is unknown", type);
  }
  file.u8();
  Parameter parameter{file.u32("key")};
  if (type <= 4) {
    parameter.numbers = file.aligned(4).array<float>(type, "value");
  } else if (type == 6) {
    parameter.numbers = {static_cast<float>(file.u8("flag"))};
  } else if (type >= 8 && type <= 10) {
    parameter.text = file.string("texture path");
  } else {
    parameter.numbers = {static_cast<float>(file.aligned(4).i32("value"))};
  }
  return parameter;
}

GameMaterial read_watch_dogs_material(Bytes bytes) {
  Stream file(Reader(bytes).at(68, "the material's name"));
  GameMaterial material{std::string(file.string("material name")), std::string(file.string("shader"))};
  file.aligned(2).skip(4, "render settings");
  file.aligned(4).skip(17, "render settings");
  for (unsigned left = file.u16("parameter count"); left > 0; --left) {
    add(material, read_typed_parameter(file));
  }
  return material;
}

std::string label_of(const Parameter& parameter) {
  if (!parameter.name.empty()) {
    return printable(parameter.name);
  }
  const auto* known = std::ranges::find(known_names, parameter.key, key_of);
  return known != known_names.end() ? std::string(*known) : fmt::format("{:#010x}", parameter.key);
}

}  // namespace

const Parameter& GameMaterial::find(std::string_view key_name) const {
  static const Parameter none;
  const auto found = std::ranges::find(parameters, key_of(key_name), &Parameter::key);
  return found == parameters.end() ? none : *found;
}

Match probe_material(const Probe& file) {
  if (starts_with(file.head, "HSEM")) {
    const bool is_material =
        matches_wildcard("*.xbm", file.source.name()) || Reader(file.head).at(32).text(4) == "LTMD";
    return is_material ? Match::certain : Match::no;
  }
  // X bitmaps are C source.
  if (starts_with(file.head, "#") || starts_with(file.head, "/*")) {
    return Match::namesake;
  }
  return starts_with(file.head, tam_magic) ? Match::possible : Match::no;
}

GameMaterial read_material(Bytes file) {
  if (starts_with(file, "HSEM")) {
    return read_xbm(file);
  }
  Reader(file).expect(tam_magic, "magic");
  const std::size_t tree = chars_of(file).substr(0, 256).find("nbCF");
  return tree != std::string_view::npos ? ObjectTree(Reader(file).at(tree)).read() : read_watch_dogs_material(file);
}

GameMaterial read_embedded_material(Reader payload) {
  const std::string_view name = read_string(payload, "material name");
  read_string(payload, "part name");
  return read_lists(name, payload);
}

Object parameters_of(const GameMaterial& material) {
  Object values;
  for (const Parameter& parameter : material.parameters) {
    if (!parameter.text.empty()) {
      values.emplace_back(label_of(parameter), printable(parameter.text));
    } else if (parameter.numbers.size() == 1) {
      values.emplace_back(label_of(parameter), parameter.numbers.front());
    } else if (!parameter.numbers.empty()) {
      values.emplace_back(label_of(parameter), array_of(parameter.numbers));
    }
  }
  return values;
}

void describe(const GameMaterial& material, Outline outline) {
  if (!outline) {
    return;
  }
  outline.set("name", material.name);
  outline.set("shader", material.shader);
  const Outline parameters = outline.child("parameters");
  for (auto& [label, value] : parameters_of(material)) {
    parameters.set(label, std::move(value));
  }
}

}  // namespace ripkit::ubisoft
