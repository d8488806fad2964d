#include "zelda/files/object.hpp"

#include "base/round_up.hpp"
#include "ripkit/families/zelda.hpp"

namespace ripkit::zelda {
namespace {

/// Marks the lists of limbs as parts.
void claim_for_limbs(ObjectFile& object) {
  std::vector<ObjectList>& lists = object.lists.all;
  const auto claim = [&](Address address) {
    if (const ObjectList* list = object.file.holds(address) ? extent_at(lists, n64::offset_of(address)) : nullptr) {
      lists[list - lists.data()].is_part = true;
    }
  };
  for (const Skeleton& skeleton : object.skeletons) {
    for (const Limb& limb : skeleton.limbs) {
      std::ranges::for_each(limb.lists, claim);
      if (limb.skin != 0) {
        claim(skin_list_of(object.file, limb.skin));
      }
    }
  }
}

std::vector<Extent> record_extents(const ObjectFile& object) {
  std::vector<Extent> known(object.lists.all.begin(), object.lists.all.end());
  for (const Skeleton& skeleton : object.skeletons) {
    known.append_range(extents_of(skeleton));
  }
  for (const AnimationHeader& header : object.animations) {
    known.append_range(
        std::array{header.values, header.indices, Extent{header.offset, header.offset + AnimationHeader::size}});
  }
  return known;
}

std::vector<Extent> known_extents(const ObjectFile& object) {
  std::vector<Extent> known = record_extents(object);
  known.append_range(object.lists.data);
  known.push_back({object.file.blob.size(), object.file.blob.size()});
  return merged(std::move(known));
}

std::optional<std::size_t> first_gap_for_frames(const std::vector<Extent>& used, std::size_t frame_size) {
  constexpr std::size_t most_padding = 16;
  std::size_t start = 0;
  for (const Extent& next : used) {
    const std::size_t size = next.start - std::min(start, next.start);
    if (frame_size > 0 && size >= 2 * frame_size && size % frame_size <= most_padding) {
      return start;
    }
    start = round_up(next.end, n64::Command::size);
  }
  return std::nullopt;
}

}  // namespace

const ObjectList* ObjectFile::list_at(Address address) const {
  const ObjectList* list = file.holds(address) ? extent_at(lists.all, n64::offset_of(address)) : nullptr;
  return list != nullptr && list->start == n64::offset_of(address) ? list : nullptr;
}

bool ObjectFile::is_header_of(const Skeleton& skeleton, Address address) const {
  return file.holds(address) && std::ranges::binary_search(skeleton.headers, n64::offset_of(address));
}

const Skeleton* ObjectFile::skeleton_at(Address address) const {
  const auto found =
      std::ranges::find_if(skeletons, [&](const Skeleton& skeleton) { return is_header_of(skeleton, address); });
  return found != skeletons.end() ? &*found : nullptr;
}

const AnimationHeader* ObjectFile::animation_at(Address address) const {
  const auto found = std::ranges::find(animations, n64::offset_of(address), &AnimationHeader::offset);
  return file.holds(address) && found != animations.end() ? &*found : nullptr;
}

std::vector<Address> ObjectFile::record_addresses() const {
  std::vector<Address> addresses{address_of(player.aliases.start)};
  for (const Extent& record : record_extents(*this)) {
    addresses.push_back(address_of(record.start));
  }
  return addresses;
}

std::vector<const ObjectList*> ObjectFile::loose_lists() const {
  std::vector<const ObjectList*> loose;
  for (const ObjectList& list : lists.all) {
    if (list.draws && list.loads_vertices && !list.is_part) {
      loose.push_back(&list);
    }
  }
  check_limit(loose.size(), limits::oot_object_records, "loose lists");
  return loose;
}

const ObjectList* ObjectFile::material_for(const ObjectList& list) const {
  const ObjectList* before = &list != lists.all.data() ? &list - 1 : nullptr;
  return before != nullptr && !list.sets_combiner && before->sets_combiner && !before->draws ? before : nullptr;
}

std::optional<std::size_t> ObjectFile::find_unused_frames(std::size_t frame_size, std::vector<Extent> also_used) const {
  if (also_used.empty()) {
    return first_gap_for_frames(used, frame_size);
  }
  also_used.append_range(used);
  return first_gap_for_frames(merged(std::move(also_used)), frame_size);
}

ObjectFile read_object(std::string label, const Source& source, std::optional<unsigned> segment) {
  ObjectFile object{File::read(std::move(label), source)};
  check_limit(object.file.blob.size(), largest_object, "bytes in an object");
  object.file.segment = segment ? *segment : own_segment_of(object.file.bytes());
  object.player = read_player_tables(object.file);
  object.lists = find_lists(object.file, object.player.aliases);
  object.skeletons = find_skeletons(object.file);
  object.animations = find_animation_headers(object.file);
  claim_for_limbs(object);
  object.used = known_extents(object);
  return object;
}

bool has_object_content(const Blob& bytes) {
  const File file{"", bytes, own_segment_of(bytes.bytes())};
  const ObjectLists lists = find_lists(file, {});
  // The lists of scenes and rooms, and those of other games, load nothing through this segment.
  return (!lists.data.empty() && std::ranges::any_of(lists.all, &ObjectList::draws)) ||
         !find_animation_headers(file).empty();
}

void describe(const ObjectFile& object, Outline outline) {
  if (!outline) {
    return;
  }
  outline.set("segment", object.file.segment);
  outline.set("skeletons", object.skeletons.size());
  outline.set("animations", object.animations.size());
  outline.set("lists", object.lists.all.size());
  if (object.player.skeleton) {
    outline.set("alias table", object.player.is_child ? "child" : "adult");
  }
  if (object.player.has_manifest) {
    outline.set("manifest", true);
  }
  for (const Skeleton& skeleton : object.skeletons) {
    describe(skeleton, outline.child("skeleton"));
  }
  for (const AnimationHeader& header : object.animations) {
    describe(header, outline.child("animation"));
  }
  for (std::size_t i = 0; outline.verbose() && i < object.lists.all.size(); ++i) {
    const ObjectList& list = object.lists.all[i];
    outline.field(
        list.start, "list",
        Object{
            {"commands", (list.end - list.start) / n64::Command::size}, {"draws", list.draws}, {"part", list.is_part}});
  }
}

}  // namespace ripkit::zelda
