#include "batch/run/named_output.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/run/depfile.hpp"
#include "export/written_files.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"
#include "io/standard_streams.hpp"

namespace ripkit {
namespace {

bool is_model_or_image_extension(std::string_view extension) {
  constexpr std::string_view known =
      ".3ds .3mf .abc .blend .dae .fbx .glb .gltf .lwo .max .md2 .md3 .mtl .obj .ply .smd .stl .usd .usda .usdc .usdz "
      ".vrm .wrl .x3d .avif .bmp .dds .exr .gif .hdr .heic .ico .jpeg .jpg .jxl .ktx .ktx2 .png .ppm .psd .svg .tga "
      ".tif .tiff .webp";
  return std::ranges::contains(split_words(known), lower_case(extension));
}

bool is_report(const Source& file) {
  const Blob bytes = file.head(256);
  const std::string_view head = chars_of(bytes.bytes());
  return head.starts_with('{') && head.contains(R"("schema")") && head.contains(R"("summary")");
}

void require_replaceable(const std::string& path, const ReadSet& read, std::string_view kind, const auto& fits) {
  if (type_of(path) == FileType::folder) {
    fail(Code::io, "{}: it is a folder, and cannot be a {}", path, kind);
  }
  std::string_view folder = parent_of(path);
  while (!folder.empty() && folder != parent_of(folder) && !is_taken(folder)) {
    folder = parent_of(folder);
  }
  if (type_of(folder) == FileType::file) {
    fail(Code::io, "{}: cannot write, because {} is a file", path, folder);
  }
  if (type_of(path) != FileType::file) {
    return;
  }
  within(path, [&] {
    const FileInfo info = info_of(path);
    if (read.contains(info.id)) {
      fail(Code::clash, "it is an input of this run, and is left as it is");
    }
    if (info.size > 0 && !fits(file_source(path, info.size))) {
      fail(Code::clash, "it exists and is not a {}, so it is left as it is; delete it, or choose another name", kind);
    }
  });
}

Target kind_for_standard_output(const Batch& batch, std::span<const Target> writes) {
  if (writes.empty()) {
    fail(Code::usage, "-o -: this command cannot write to standard output; give a folder");
  }
  if (batch.target == Target::gltf || batch.target == Target::obj) {
    fail(Code::usage, "-o -: a {} model is several files; leave --to out, or give a file", extension_of(*batch.target));
  }
  if (!batch.depfile.empty()) {
    fail(Code::usage, "--depfile needs a file as its target, but -o - is standard output");
  }
  if (is_terminal(stdout)) {
    fail(Code::usage, "-o -: standard output is a terminal; pipe it on, or redirect it with >");
  }
  return batch.target.value_or(writes.front());
}

void require_different(std::string_view options, const std::string& first, const std::string& second) {
  if (!first.empty() && !second.empty() && real_path(typed_path(first)) == real_path(typed_path(second))) {
    fail(Code::usage, "{} both name {}", options, first);
  }
}

}  // namespace

std::optional<Target> kind_of_output(const Batch& batch, std::span<const Target> writes) {
  const std::string output = typed_path(batch.output);
  if (output == standard_stream) {
    return kind_for_standard_output(batch, writes);
  }
  if (batch.depfile == standard_stream) {
    fail(Code::usage, "--depfile -: the rule cannot go to standard output; give a file");
  }
  require_different("-o and --report", batch.output, batch.report);
  require_different("-o and --depfile", batch.output, batch.depfile);
  require_different("--report and --depfile", batch.report, batch.depfile);
  const std::string_view extension = file_extension(output);
  if (!is_model_or_image_extension(extension) || type_of(output) == FileType::folder) {
    return std::nullopt;
  }
  std::vector<std::string> choices{"a folder"};
  for (const Target kind : writes) {
    if (equal_ignoring_case(extension, extension_of(kind))) {
      return kind;
    }
    choices.emplace_back(extension_of(kind));
  }
  fail(Code::usage, "-o {}: this command writes no {} file; give {} (a folder of that name needs a closing slash)",
       batch.output, extension, join(choices));
}

void require_replaceable_output(const std::string& path, Target kind, const ReadSet& read) {
  require_replaceable(path, read, fmt::format("{} file", extension_of(kind)),
                      [kind](const Source& file) { return is_kind(kind, file); });
}

void require_replaceable_report(const std::string& path, const ReadSet& read) {
  require_replaceable(path, read, "report", is_report);
}

void require_replaceable_depfile(const std::string& path, const ReadSet& read) {
  require_replaceable(path, read, "depfile", is_depfile);
}

}  // namespace ripkit
