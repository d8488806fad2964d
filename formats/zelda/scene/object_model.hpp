// One skeleton or one loose list of an object, as a model.
#pragma once

#include "ripkit/document.hpp"
#include "zelda/scene/object_shelf.hpp"

namespace ripkit::zelda {

/// What the models of one object have in common.
struct OpenedObject {
  ObjectFile content;
  /// Null for a loose file.
  std::shared_ptr<const Rom> rom;
  bool has_player = false;
  /// They share the limits.
  std::size_t model_count = 0;
};

/// The rows of the actor table that may be about this skeleton, the likeliest first.
std::vector<const ActorModel*> rows_for(const OpenedObject& object, const Skeleton& skeleton);

/// `skeleton` and `list` must be those of `object`.
std::unique_ptr<Document> skeleton_document(std::shared_ptr<const OpenedObject> object, const Skeleton& skeleton,
                                            std::string name);
std::unique_ptr<Document> list_document(std::shared_ptr<const OpenedObject> object, const ObjectList& list,
                                        std::string name);

}  // namespace ripkit::zelda
