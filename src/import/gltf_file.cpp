#include "import/gltf_file.hpp"

#include <algorithm>

#include "base/attempt.hpp"
#include "base/names.hpp"
#include "base/reader.hpp"
#include "base/text.hpp"
#include "import/gltf_json.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

struct Chunks {
  Bytes json;
  std::optional<Blob> binary;
};

/// tinygltf's own reader of GLB lets the binary chunk run 8 bytes past the end.
Chunks chunks_of(const Blob& file) {
  if (!starts_with(file.bytes(), "glTF")) {
    return {file.bytes()};
  }
  Reader header = Reader(file.bytes()).at(4);
  if (const std::uint32_t version = header.u32("version"); version != 2) {
    header.reject(Code::unsupported, "expected GLB version 2, found {}", version);
  }
  Reader glb = Reader(file.bytes()).take(header.u32("length"), "GLB").at(header.position());
  const std::uint32_t json_size = glb.u32("chunk length");
  glb.expect("JSON", "chunk type");
  Chunks chunks{glb.bytes(json_size, "JSON chunk")};
  // Some writers pad with NULs in place of spaces.
  chunks.json = chunks.json.first(chars_of(chunks.json).find_last_not_of('\0') + 1);
  if (!glb.at_end()) {
    const std::uint32_t size = glb.u32("chunk length");
    if (glb.text(4, "chunk type") == "BIN") {
      chunks.binary = file.share(glb.bytes(size, "binary chunk"));
    }
  }
  return chunks;
}

/// Whether geometry that uses the extension is read rightly.
bool is_understood(std::string_view extension) {
  constexpr std::array patterns{"KHR_mesh_quantization", "KHR_lights_*", "KHR_materials_*", "???_texture_*"};
  return std::ranges::any_of(patterns, [&](const char* pattern) { return matches_wildcard(pattern, extension); });
}

void require_readable(nlohmann::json& json) {
  if (const std::string version = json["asset"].is_object() ? json["asset"].value("version", "") : "";
      !version.starts_with("2.")) {
    fail(Code::unsupported, "expected glTF version 2, found '{}'", version);
  }
  const auto refuse = [](const std::string& extension) {
    fail(Code::unsupported, "it needs the extension {}, which is not read; export it without", extension);
  };
  for (const nlohmann::json& extension : json["extensionsRequired"]) {
    if (!is_understood(extension.get<std::string>())) {
      refuse(extension.get<std::string>());
    }
  }
  // It is seldom marked as required, though all instances but one would be lost.
  if (const std::string instancing = "EXT_mesh_gpu_instancing";
      std::ranges::contains(json["extensionsUsed"], nlohmann::json(instancing))) {
    refuse(instancing);
  }
  check_limit(json["materials"].size(), limits::primitives, "materials");
}

Source open_uri(const std::string& uri, const FindSideFile& find) {
  if (!uri.starts_with("data:")) {
    return find(path_of_uri(uri));
  }
  Buffer bytes;
  if (std::string type; !tinygltf::DecodeDataURI(&bytes, type, uri, 0, false)) {
    fail(Code::malformed, "expected a data URI of type application/octet-stream, in base64");
  }
  return {"", Blob::own(std::move(bytes))};
}

std::vector<Source> open_buffers(const nlohmann::json& list, const Chunks& chunks, const FindSideFile& find) {
  std::vector<Source> buffers;
  for (const nlohmann::json& buffer : list) {
    buffers.push_back(within(fmt::format("buffer {}", buffers.size()), [&] {
      const std::string uri = buffer.value("uri", "");
      if (uri.empty() && !(buffers.empty() && chunks.binary)) {
        fail(Code::malformed, "it has no URI, and is not the binary chunk of a GLB");
      }
      const Source whole = uri.empty() ? Source("", *chunks.binary) : open_uri(uri, find);
      whole.head(1);  // throws if it cannot be read
      return whole.slice("", 0, buffer.value("byteLength", 0U));
    }));
  }
  return buffers;
}

void ask_for_images(const nlohmann::json& images, const FindSideFile& find) {
  for (const nlohmann::json& image : images) {
    if (const std::string uri = image.value("uri", ""); !uri.empty() && !uri.starts_with("data:")) {
      std::ignore = attempt([&] { find(path_of_uri(uri)); });
    }
  }
}

}  // namespace

GltfFile read_gltf_file(const Source& file, const FindSideFile& find) {
  const Blob bytes = file.read();
  const Chunks chunks = chunks_of(bytes);
  nlohmann::json json = geometry_json(chunks.json);
  ask_for_images(json["images"], find);
  require_readable(json);
  GltfFile gltf;
  gltf.buffers = open_buffers(json["buffers"], chunks, find);
  json.erase("images");
  json.erase("buffers");

  const std::string text = json.dump();
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf.model, &error, &warning, text.data(),
                                                static_cast<unsigned>(text.size()), "")) {
    // Faults that it has passed over come first.
    fail(Code::malformed, "{}", error.empty() ? "it is not a valid glTF" : split_lines(error).back());
  }
  return gltf;
}

}  // namespace ripkit
