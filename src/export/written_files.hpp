#pragma once

#include "ripkit/export.hpp"
#include "ripkit/source.hpp"

// Recognising the files that the exporters write, when an earlier run has left them.
namespace ripkit {

/// Whether `file` starts as a file of this kind does, whichever program wrote it.
bool is_kind(Target kind, const Source& file);

struct SideFile {
  std::string name;
  /// Where the file that names it says so.
  std::optional<std::uint64_t> size;
};

/// The files that a GLB, glTF, OBJ, MTL, PNG, JPEG or DDS names. Nothing if it is cut short, or of another kind.
std::optional<std::vector<SideFile>> side_files_of(const Source& file);

}  // namespace ripkit
