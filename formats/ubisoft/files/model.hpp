#pragma once

#include "ripkit/format.hpp"
#include "ubisoft/files/material.hpp"

// What the two model containers, HSEM and MOEG, have in common.
namespace ripkit::ubisoft {

/// Its matrices are already in glTF's axes.
struct Bone {
  std::string name;
  std::optional<Index> parent;
  Trs transform;
  /// Only bones that vertices are bound to need have one.
  std::optional<glm::mat4> inverse_bind;
};

struct ModelVersion {
  /// Such as "HSEM 42.6".
  std::string_view label;
  std::string_view game;
  bool confirmed = false;

  std::string title() const { return fmt::format("{} ({})", label, game); }
};

struct ModelFile {
  /// The records of a model are views into these.
  Blob bytes;
  ModelVersion version;
  std::size_t lod_count = 0;
  std::vector<Bone> bones;
  std::vector<MaterialEntry> materials;
  /// Those of every level of detail.
  std::vector<std::string_view> part_names;
};

inline Match probe_model(const Probe& file) {
  return starts_with(file.head, "HSEM") || starts_with(file.head, "MOEG") ? Match::certain : Match::no;
}

/// Reads the magic and the version number.
inline std::string read_label(Reader& file, std::string_view magic, Outline outline) {
  file.expect(magic, "magic");
  const std::uint16_t major_version = file.u16("major version");
  std::string label = fmt::format("{} {}.{}", magic, major_version, file.u16("minor version"));
  outline.set("version", label);
  return label;
}

/// The one of `dialects` whose `version` has that label. Throws if there is none.
template <typename Dialect, std::size_t Count>
const Dialect& dialect_of(std::string_view label, const std::array<Dialect, Count>& dialects, Outline outline) {
  const auto* found = std::ranges::find(dialects, label, [](const Dialect& one) { return one.version.label; });
  if (found == dialects.end()) {
    fail(Code::unsupported, "{} version {}{} is not one that ripkit reads (ripkit formats lists them)",
         label.substr(0, 4), label.substr(5), label == "HSEM 73.19" ? ", probably Far Cry 6," : "");
  }
  outline.set("game", found->version.game);
  return *found;
}

}  // namespace ripkit::ubisoft
