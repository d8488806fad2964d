#pragma once

#include "ea/files/orip.hpp"
#include "ea/scene/polygon_gatherer.hpp"
#include "ea/scene/shape_materials.hpp"

// What the cars and the roadside props of the first Need for Speed have in common.
namespace ripkit::ea {

/// A shape archive in a wwww container, which is never compressed. It is called `name` in messages.
TextureArchive wwww_pictures(const Source& member, const std::string& name, const std::string& prefix,
                             Diagnostics& diagnostics);

/// Turns the polygons of one ORIP model into a mesh's.
struct OripSurface {
  /// May be null.
  const TextureArchive* pictures;
  /// How many of the model's units make a metre.
  float unit;
  ShapeMaterials& materials;
  PolygonGatherer& polygons;

  /// `pivot` is in the model's units, and becomes the origin.
  void add(const OripPolygon& polygon, glm::vec3 pivot = glm::vec3(0)) const;
};

}  // namespace ripkit::ea
