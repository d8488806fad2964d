#pragma once

#include "ubisoft/files/fields.hpp"
#include "ubisoft/files/model.hpp"
#include "ubisoft/files/vertex_layout.hpp"

// The models of the Dunia engine: Far Cry 2 to 5, and Avatar.
namespace ripkit::ubisoft::hsem {

/// What a part draws with one material and one palette.
struct Cluster {
  std::uint16_t material = 0;
  std::uint16_t triangles = 0;
  std::uint16_t vertices = 0;
  /// Empty if no slot names a node.
  Palette palette;
};

struct ModelPart {
  std::string_view name;
  std::optional<Index> node;
  std::vector<Cluster> clusters;
};

struct PartDraw {
  const ModelPart* part;
  DrawCall call;
};

struct File : ModelFile {
  std::vector<ModelPart> parts;
  /// The draws of each level of detail, less those without triangles.
  std::vector<std::vector<PartDraw>> lods;
  Scales scales;
  /// Around all levels of detail, in the file's axes.
  Box box;
};

File read(const Blob& bytes, Outline outline);

}  // namespace ripkit::ubisoft::hsem
