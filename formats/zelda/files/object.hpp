// An object file holds what an actor draws: lists, skeletons and animations, in any order and with no header.
#pragma once

#include "zelda/files/motion.hpp"
#include "zelda/files/object_lists.hpp"
#include "zelda/files/player.hpp"
#include "zelda/files/skeleton.hpp"

namespace ripkit::zelda {

/// An offset has 24 bits.
inline constexpr std::size_t largest_object = std::size_t{1} << 24U;

struct ObjectFile {
  File file;
  ObjectLists lists;
  std::vector<Skeleton> skeletons;
  std::vector<AnimationHeader> animations;
  PlayerTables player;
  /// All bytes whose use is known, but for the meshes of skin limbs. The last extent reaches the end of the file.
  std::vector<Extent> used;

  Address address_of(std::size_t offset) const { return file.segment << 24U | static_cast<Address>(offset); }

  bool is_header_of(const Skeleton& skeleton, Address address) const;

  // Null unless one starts at just that address.

  const ObjectList* list_at(Address address) const;
  const Skeleton* skeleton_at(Address address) const;
  const AnimationHeader* animation_at(Address address) const;

  /// Of the lists, the parts of skeletons and animations, and the alias table.
  std::vector<Address> record_addresses() const;
  /// Those that draw their own vertices, and are no part of anything else. Each is a model.
  std::vector<const ObjectList*> loose_lists() const;
  /// The list just before `list`, if that only sets up a material and `list` has none. Otherwise null.
  const ObjectList* material_for(const ObjectList& list) const;
  /// Where several pictures of this size lie side by side, with nothing pointing at them: most likely an eye's frames.
  std::optional<std::size_t> find_unused_frames(std::size_t frame_size, std::vector<Extent> also_used) const;
};

/// Without a `segment`, the lists show which it is.
ObjectFile read_object(std::string label, const Source& source, std::optional<unsigned> segment = std::nullopt);
/// Whether there is a list that draws, or an animation.
bool has_object_content(const Blob& bytes);
void describe(const ObjectFile& object, Outline outline);

}  // namespace ripkit::zelda
