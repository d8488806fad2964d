#include "juiced/files/vertices.hpp"

#include <glm/packing.hpp>
#include <optional>
#include <utility>

#include "base/text.hpp"

namespace ripkit::juiced {
namespace {

template <int Length, typename T, int Scale = 1>
glm::vec4 read_numbers(Reader& vertex) {
  glm::vec4 value(0, 0, 0, 1);
  for (int i = 0; i < Length; ++i) {
    value[i] = static_cast<float>(vertex.read<T>()) / Scale;
  }
  return value;
}

glm::vec4 read_color(Reader& vertex) {
  const glm::vec4 bgra = read_numbers<4, std::uint8_t, 255>(vertex);
  return {bgra.z, bgra.y, bgra.x, bgra.w};
}

template <bool SignedNormalized>
glm::vec4 read_tens(Reader& vertex) {
  const std::uint32_t word = vertex.u32();
  glm::vec4 value(0, 0, 0, 1);
  for (int i = 0; i < 3; ++i) {
    const auto field = static_cast<float>(bits(word, 10 * i, 10));
    value[i] = SignedNormalized ? (field < 512 ? field : field - 1024) / 511 : field;
  }
  return value;
}

template <int Length>
glm::vec4 read_halves(Reader& vertex) {
  const glm::vec2 xy = glm::unpackHalf2x16(vertex.u32());
  return {xy, Length == 4 ? glm::unpackHalf2x16(vertex.u32()) : glm::vec2(0, 1)};
}

struct TypeInfo {
  std::string_view name;
  std::uint32_t size;
  glm::vec4 (*read)(Reader& vertex);
};

constexpr std::array<TypeInfo, 17> types{{
    {"FLOAT1", 4, read_numbers<1, float>},
    {"FLOAT2", 8, read_numbers<2, float>},
    {"FLOAT3", 12, read_numbers<3, float>},
    {"FLOAT4", 16, read_numbers<4, float>},
    {"D3DCOLOR", 4, read_color},
    {"UBYTE4", 4, read_numbers<4, std::uint8_t>},
    {"SHORT2", 4, read_numbers<2, std::int16_t>},
    {"SHORT4", 8, read_numbers<4, std::int16_t>},
    {"UBYTE4N", 4, read_numbers<4, std::uint8_t, 255>},
    {"SHORT2N", 4, read_numbers<2, std::int16_t, 32767>},
    {"SHORT4N", 8, read_numbers<4, std::int16_t, 32767>},
    {"USHORT2N", 4, read_numbers<2, std::uint16_t, 65535>},
    {"USHORT4N", 8, read_numbers<4, std::uint16_t, 65535>},
    {"UDEC3", 4, read_tens<false>},
    {"DEC3N", 4, read_tens<true>},
    {"FLOAT16_2", 4, read_halves<2>},
    {"FLOAT16_4", 8, read_halves<4>},
}};

constexpr std::array<std::string_view, 14> usages{"POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL",     "PSIZE",
                                                  "TEXCOORD", "TANGENT",     "BINORMAL",     "TESSFACTOR", "POSITIONT",
                                                  "COLOR",    "FOG",         "DEPTH",        "SAMPLE"};

const TypeInfo& info_of(ElementType type) { return types.at(std::to_underlying(type)); }
std::string_view name_of(Usage usage) { return usages.at(std::to_underlying(usage)); }

/// Nothing for the end record.
std::optional<Element> read_element(Reader& file) {
  constexpr std::uint16_t end_stream = 0xFF;
  const std::uint16_t stream = file.u16("element stream");
  if (stream == end_stream) {
    file.skip(element_size - 2, "end record");
    return std::nullopt;
  }
  if (stream != 0) {
    file.reject(Code::malformed, "expected element stream 0, or 255 for the end record, found {}", stream);
  }
  const std::uint16_t offset = file.u16("element offset");
  const std::uint8_t type = file.u8("element type");
  if (type >= types.size()) {
    file.reject(Code::malformed, "expected an element type from 0 to {}, found {}", types.size() - 1, type);
  }
  file.u8("element method");
  const std::uint8_t usage = file.u8("element usage");
  if (usage >= usages.size()) {
    file.reject(Code::malformed, "expected an element usage from 0 to {}, found {}", usages.size() - 1, usage);
  }
  return Element{offset, ElementType{type}, Usage{usage}, file.u8("element usage index")};
}

std::vector<Element> read_counted(Reader& file, bool terminated) {
  const std::uint32_t count = file.u32("element count");
  if (count == 0 || count > most_elements) {
    file.reject(Code::malformed, "expected an element count from 1 to {}, found {}", most_elements, count);
  }
  std::vector<Element> elements;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::optional<Element> element = read_element(file);
    if (element.has_value() == (terminated && i + 1 == count)) {
      fail(Code::malformed, "offset {:#x}: element {} of {} is {}the end record", file.offset() - element_size, i + 1,
           count, element ? "not " : "");
    }
    if (element) {
      elements.push_back(*element);
    }
  }
  return elements;
}

/// Without a count, the zero word is the stream and offset of the first element.
std::vector<Element> read_terminated(Reader& file, bool has_count) {
  Reader ahead = file;
  if (const std::uint32_t count = ahead.u32("element count"); count != 0) {
    ahead.reject(Code::malformed, "expected an element count of 0, found {}", count);
  }
  file.skip(has_count ? 4 : 0);
  std::vector<Element> elements;
  while (const std::optional<Element> element = read_element(file)) {
    elements.push_back(*element);
    if (elements.size() >= most_elements) {
      file.reject(Code::malformed, "no end record after {} elements", most_elements);
    }
  }
  return elements;
}

std::vector<Element> read_xbox_slots(Reader& file) {
  constexpr std::size_t slot_count = 16;
  constexpr std::size_t slot_size = 16;
  constexpr std::array slot_usages{Usage::position, Usage::color, Usage::normal, Usage::texcoord, Usage::texcoord};
  constexpr std::uint32_t unused = 0x02;
  std::vector<Element> elements;
  for (std::size_t slot = 0; slot < slot_usages.size(); ++slot) {
    const std::uint32_t stream = file.u32("slot stream");
    if (slot == 0 && stream != 0) {
      file.reject(Code::malformed, "expected slot stream 0, found {}", stream);
    }
    const std::uint32_t offset = file.u32("slot offset");
    const std::uint32_t format = file.u32("slot format");
    if (format != unused && format != 0x22 && format != 0x32 && format != 0x40) {
      file.reject(Code::malformed, "expected slot format 0x2, 0x22, 0x32 or 0x40, found {:#x}", format);
    }
    file.skip(4);
    if (format != unused) {
      const ElementType floats = format == 0x22 ? ElementType::float2 : ElementType::float3;
      elements.push_back({offset, format == 0x40 ? ElementType::d3dcolor : floats, slot_usages.at(slot),
                          static_cast<std::uint8_t>(slot + 1 == slot_usages.size())});
    }
  }
  file.skip((slot_count - slot_usages.size()) * slot_size, "other slots");
  return elements;
}

std::vector<Element> read_elements(Reader& file, Declaration form) {
  if (form == Declaration::counted || form == Declaration::unterminated) {
    return read_counted(file, form == Declaration::counted);
  }
  return form == Declaration::xbox ? read_xbox_slots(file) : read_terminated(file, form == Declaration::zero_count);
}

const Element* find_element(const VertexBlock& block, Usage usage, unsigned usage_index) {
  const auto found = std::ranges::find_if(block.elements, [&](const Element& element) {
    return element.usage == usage && element.usage_index == usage_index;
  });
  return found == block.elements.end() ? nullptr : &*found;
}

}  // namespace

VertexBlock read_vertex_block(Reader& file, Declaration form) {
  const std::uint64_t start = file.offset();
  VertexBlock block{read_elements(file, form)};
  if (find_element(block, Usage::position, 0) == nullptr) {
    fail(Code::malformed, "offset {:#x}: the vertex declaration has no POSITION", start);
  }
  block.stride = file.u32("stride");
  for (const Element& element : block.elements) {
    if (const std::uint64_t end = std::uint64_t{element.offset} + info_of(element.type).size; end > block.stride) {
      file.reject(Code::malformed, "stride is {}, but {} ends at byte {}", block.stride, name_of(element.usage), end);
    }
  }
  block.count = file.count(block.stride, "vertex count");
  block.offset = file.offset();
  block.data = file.bytes(std::uint64_t{block.stride} * block.count, "vertices");
  return block;
}

template <int Length>
std::vector<glm::vec<Length, float>> attribute_of(const VertexBlock& block, Usage usage, unsigned usage_index) {
  const Element* element = find_element(block, usage, usage_index);
  std::vector<glm::vec<Length, float>> values(element == nullptr ? 0 : block.count);
  Reader vertices(block.data);
  for (std::size_t i = 0; i < values.size(); ++i) {
    vertices.seek(i * block.stride + element->offset);
    values[i] = info_of(element->type).read(vertices);
  }
  return values;
}

template std::vector<glm::vec2> attribute_of<2>(const VertexBlock&, Usage, unsigned);
template std::vector<glm::vec3> attribute_of<3>(const VertexBlock&, Usage, unsigned);
template std::vector<glm::vec4> attribute_of<4>(const VertexBlock&, Usage, unsigned);

void describe(const VertexBlock& block, Outline outline) {
  std::vector<std::string> names;
  for (const Element& element : block.elements) {
    names.push_back(fmt::format("{}{}:{}", name_of(element.usage), element.usage_index, info_of(element.type).name));
  }
  outline.set("vertices", block.count);
  outline.set("stride", block.stride);
  outline.set("elements", join(names, " "));
}

}  // namespace ripkit::juiced
