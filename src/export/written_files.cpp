#include "export/written_files.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/attempt.hpp"
#include "base/content.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "codec/dds.hpp"

namespace ripkit {
namespace {

using SideFiles = std::optional<std::vector<SideFile>>;

constexpr std::size_t sample_size = 4096;
constexpr std::string_view png_start = "\x89PNG\r\n\x1A\n";

std::string head_of(const Source& file) { return std::string(chars_of(file.head(sample_size).bytes())); }

std::string tail_of(const Source& file) {
  const std::uint64_t size = std::min<std::uint64_t>(file.size(), sample_size);
  return std::string(chars_of(file.read(file.size() - size, size).bytes()));
}

bool starts_as_gltf(std::string_view head) {
  // Any of the top-level keys may come first, and be long.
  constexpr std::array keys{R"("asset")",  R"("accessors")", R"("animations")", R"("buffer)", R"("extensions)",
                            R"("images")", R"("materials")", R"("meshes")",     R"("nodes")", R"("scene)"};
  return head.contains('{') && std::ranges::any_of(keys, [&](const char* key) { return head.contains(key); });
}

bool starts_as_obj(std::string_view head) {
  constexpr std::array<std::string_view, 8> statements{"mtllib", "usemtl", "o", "g", "s", "v", "vt", "vn"};
  for (const std::string_view line : split_lines(head)) {
    if (const std::vector<std::string_view> words = split_words(line); !words.empty() && words[0][0] != '#') {
      return std::ranges::contains(statements, words[0]);
    }
  }
  return true;
}

SideFiles side_files_of_gltf(const Source& file) try {
  const Blob bytes = file.read();
  const nlohmann::json document = nlohmann::json::parse(chars_of(bytes.bytes()));
  std::vector<SideFile> files;
  for (const char* list : {"buffers", "images"}) {
    for (const nlohmann::json& item : document.value(list, nlohmann::json::array())) {
      if (const std::string uri = item.value("uri", "data:"); !uri.starts_with("data:")) {
        files.emplace_back(path_of_uri(uri), item.contains("byteLength")
                                                 ? std::optional(item["byteLength"].get<std::uint64_t>())
                                                 : std::nullopt);
      }
    }
  }
  return files;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

/// A power cut can also leave a file with its full length, and zeros in place of its later bytes.
bool is_whole_glb(const Source& file, Bytes head) {
  constexpr std::uint64_t json_start = 20;
  if (head.size() < json_start || !starts_with(head, "glTF") || Reader(head).at(8).u32() != file.size()) {
    return false;
  }
  const std::uint64_t json_end = json_start + Reader(head).at(12).u32();
  return json_end <= file.size() && chars_of(file.read(json_end - 8, 8).bytes()).contains('}');
}

/// Only its length tells, and in a pixel format that is not decoded not even that, so such a file is never whole.
bool is_whole_dds(const Source& file) {
  const auto has_its_length = [&] {
    const Dds dds = read_dds(file);
    return dds.decodable() && dds.pixel_offset + dds.chain_bytes() == file.size();
  };
  return attempt(has_its_length).value_or(false);
}

/// The last word of each line that starts with `statement`.
std::vector<SideFile> names_after(std::string_view statement, std::string_view text) {
  std::vector<SideFile> files;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with(statement)) {
      files.emplace_back(std::string(split_words(line).back()));
    }
  }
  return files;
}

}  // namespace

bool is_kind(Target kind, const Source& file) {
  const std::string head = head_of(file);
  switch (kind) {
    case Target::glb:
      return head.starts_with("glTF");
    case Target::png:
      return head.starts_with(png_start);
    case Target::dds:
      return head.starts_with("DDS ");
    case Target::gltf:
      return looks_like_text(bytes_of(head)) && starts_as_gltf(head);
    case Target::obj:
      return looks_like_text(bytes_of(head)) && starts_as_obj(head);
  }
  std::unreachable();
}

SideFiles side_files_of(const Source& file) {
  const std::string extension = lower_case(file_extension(file.name()));
  if (extension == ".gltf") {
    return side_files_of_gltf(file);
  }
  const std::string head = head_of(file);
  const std::string tail = tail_of(file);
  if (extension == ".obj" || extension == ".mtl") {
    // Text has no length, so the exporter ends it with this line.
    if (!tail.contains("\n# end\n")) {
      return std::nullopt;
    }
    return extension == ".obj" ? names_after("mtllib", head) : names_after("map_", chars_of(file.read().bytes()));
  }
  const bool whole = (extension == ".glb" && is_whole_glb(file, bytes_of(head))) ||
                     (extension == ".dds" && is_whole_dds(file)) ||
                     (extension == ".png" && head.starts_with(png_start) && tail.contains("IEND\xAE\x42\x60\x82")) ||
                     (extension == ".jpg" && head.starts_with("\xFF\xD8") && tail.contains("\xFF\xD9"));
  return whole ? SideFiles(std::in_place) : std::nullopt;
}

}  // namespace ripkit
