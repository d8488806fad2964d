#include "zelda/files/skeleton.hpp"

#include <map>
#include <ranges>
#include <utility>

#include "ripkit/families/zelda.hpp"
#include "zelda/files/object_lists.hpp"

namespace ripkit::zelda {
namespace {

constexpr std::size_t pointer_size = 4;
constexpr std::size_t short_limb_size = 12;
constexpr std::size_t long_limb_size = 16;
constexpr std::size_t skin_header_size = 12;
constexpr std::uint8_t no_limb = 0xFF;
constexpr std::uint32_t skin_with_mesh = 4;
constexpr std::uint32_t skin_with_list = 11;

/// What the last two words mean depends on the kind of skeleton, which only all limbs together show.
struct StoredLimb {
  std::size_t offset;
  glm::i16vec3 position;
  std::uint8_t child;
  std::uint8_t sibling;
  std::uint32_t third_word;
  std::uint32_t fourth_word;
};

bool is_aligned_pointer(const File& file, Address address, std::size_t size) {
  return address % pointer_size == 0 && file.holds(address, size);
}

/// Empty unless the table has that many pointers.
std::vector<StoredLimb> read_stored_limbs(const File& file, Address table, std::size_t count) {
  std::vector<StoredLimb> limbs;
  for (Reader pointers = file.records(table, count, pointer_size, "the limb table"); !pointers.at_end();) {
    const Address address = pointers.u32();
    if (!is_aligned_pointer(file, address, short_limb_size)) {
      return {};
    }
    Reader record = file.at(address, "a limb");
    limbs.push_back({n64::offset_of(address), record.vector<3, std::int16_t>(), record.u8(), record.u8(), record.u32(),
                     record.remaining() >= pointer_size ? record.u32() : 0});
  }
  return limbs;
}

/// False unless the links reach each limb exactly once.
bool link_limbs(const std::vector<StoredLimb>& stored, Skeleton& skeleton) {
  std::vector<bool> reached(stored.size());
  std::vector<std::pair<std::uint8_t, std::optional<std::uint8_t>>> pending{{0, std::nullopt}};
  while (!pending.empty()) {
    const auto [limb, parent] = pending.back();
    pending.pop_back();
    if (limb == no_limb) {
      continue;
    }
    if (limb >= stored.size() || reached[limb]) {
      return false;
    }
    reached[limb] = true;
    skeleton.order.push_back(limb);
    skeleton.limbs[limb] = {stored[limb].offset, stored[limb].position, parent};
    pending.emplace_back(stored[limb].sibling, parent);
    pending.emplace_back(stored[limb].child, limb);
  }
  return skeleton.order.size() == stored.size();
}

/// The least distance between two records. 0 if two are the same.
std::size_t least_spacing(const std::vector<StoredLimb>& limbs) {
  std::vector<std::size_t> offsets(std::from_range, limbs | std::views::transform(&StoredLimb::offset));
  std::ranges::sort(offsets);
  std::size_t least = SIZE_MAX;
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    least = std::min(least, offsets[i] - offsets[i - 1]);
  }
  return least;
}

bool is_limb_list(const File& file, Address list) {
  const unsigned segment = n64::segment_of(list);
  return segment == file.segment ? may_start_list(file, list)
                                 : list == 0 || (segment >= 1 && segment < n64::segment_count);
}

Skeleton::Kind kind_of_limbs(const File& file, const std::vector<StoredLimb>& limbs) {
  const auto has_type = [](const StoredLimb& limb) { return limb.third_word <= UINT8_MAX; };
  const auto has_skin = [](const StoredLimb& limb) {
    return limb.third_word == skin_with_mesh || limb.third_word == skin_with_list;
  };
  if (std::ranges::all_of(limbs, has_type) && std::ranges::any_of(limbs, has_skin)) {
    return Skeleton::Kind::skin;
  }
  const auto far_lists = limbs | std::views::transform(&StoredLimb::fourth_word);
  const bool has_far_lists = least_spacing(limbs) == long_limb_size &&
                             std::ranges::any_of(far_lists, [](Address list) { return list != 0; }) &&
                             std::ranges::all_of(far_lists, [&](Address list) { return is_limb_list(file, list); });
  return has_far_lists ? Skeleton::Kind::lod : Skeleton::Kind::standard;
}

std::optional<Skeleton> read_skeleton(const File& file, Address table, std::size_t count) {
  const std::vector<StoredLimb> stored = read_stored_limbs(file, table, count);
  Skeleton skeleton{.table = n64::offset_of(table), .limbs = std::vector<Limb>(stored.size())};
  if (stored.empty() || !link_limbs(stored, skeleton) || least_spacing(stored) == 0) {
    return std::nullopt;
  }
  skeleton.kind = kind_of_limbs(file, stored);
  for (auto&& [limb, words] : std::views::zip(skeleton.limbs, stored)) {
    if (skeleton.kind != Skeleton::Kind::skin) {
      limb.lists = {words.third_word, skeleton.kind == Skeleton::Kind::lod ? words.fourth_word : words.third_word};
    } else if (words.third_word == skin_with_list) {
      limb.lists.fill(words.fourth_word);
    } else if (words.third_word == skin_with_mesh) {
      limb.skin = words.fourth_word;
    }
    if (!is_limb_list(file, limb.lists[0]) || (limb.skin != 0 && !file.holds(limb.skin, skin_header_size))) {
      return std::nullopt;
    }
  }
  return skeleton;
}

/// Like File::records, but notes where they lie.
Reader skin_records(const File& file, Address address, std::size_t count, std::size_t size, SkinMesh& mesh) {
  mesh.extents.push_back({n64::offset_of(address), n64::offset_of(address) + count * size});
  return file.records(address, count, size, "the records of a skin limb");
}

SkinMesh::Vertex read_skin_vertex(Reader& record, std::size_t vertex_count) {
  const std::uint16_t index = record.u16();
  if (index >= vertex_count) {
    record.reject(Code::malformed, "a skin limb has {} vertices, and no vertex {}", vertex_count, index);
  }
  return {index, record.vector<2, std::int16_t>(), record.vector<3, std::int8_t>(), record.u8()};
}

SkinMesh::Influence read_skin_influence(Reader& record, std::size_t limb_count) {
  const std::uint8_t limb = record.u8();
  if (limb >= limb_count) {
    record.reject(Code::malformed, "a vertex follows limb {}, but the skeleton has {}", limb, limb_count);
  }
  record.skip(1);
  const SkinMesh::Influence influence{limb, record.vector<3, std::int16_t>(), static_cast<float>(record.u8()) / 100};
  record.skip(1);
  return influence;
}

}  // namespace

bool Skeleton::has_geometry() const {
  return std::ranges::any_of(limbs, [](const Limb& limb) { return limb.lists[0] != 0 || limb.skin != 0; });
}

std::vector<Skeleton> find_skeletons(const File& file) {
  std::vector<Skeleton> skeletons;
  std::map<Address, std::size_t> by_table;
  const Reader whole(file.bytes(), std::endian::big);
  for (std::size_t at = 0; at + Skeleton::size <= whole.size(); at += pointer_size) {
    Reader header = whole.at(at);
    const Address table = header.u32();
    const std::uint32_t second_word = header.u32();
    const std::size_t count = bits(second_word, 24, 8);
    if (!is_aligned_pointer(file, table, count * pointer_size) || count == 0 || bits(second_word, 0, 24) != 0) {
      continue;
    }
    if (const auto known = by_table.find(table); known != by_table.end()) {
      skeletons[known->second].headers.push_back(at);
    } else if (std::optional<Skeleton> skeleton = read_skeleton(file, table, count)) {
      check_limit(skeletons.size() + 1, limits::oot_object_records, "skeletons");
      by_table.emplace(table, skeletons.size());
      skeletons.emplace_back(std::move(*skeleton)).headers.push_back(at);
    }
  }
  return skeletons;
}

std::vector<Extent> extents_of(const Skeleton& skeleton) {
  std::vector<Extent> extents{{skeleton.table, skeleton.table + skeleton.limbs.size() * pointer_size}};
  for (const std::size_t header : skeleton.headers) {
    extents.push_back({header, header + Skeleton::size});
  }
  const std::size_t limb_size = skeleton.kind == Skeleton::Kind::standard ? short_limb_size : long_limb_size;
  for (const Limb& limb : skeleton.limbs) {
    extents.push_back({limb.offset, limb.offset + limb_size});
  }
  return extents;
}

void describe(const Skeleton& skeleton, Outline outline) {
  constexpr std::array<std::string_view, 3> kinds{"standard", "lod", "skin"};
  outline.set("offset", skeleton.offset());
  outline.set("type", kinds[std::to_underlying(skeleton.kind)]);
  outline.set("limbs", skeleton.limbs.size());
  for (std::size_t i = 0; outline.verbose() && i < skeleton.limbs.size(); ++i) {
    const Limb& limb = skeleton.limbs[i];
    outline.field(
        limb.offset, fmt::format("limb {}", i),
        Object{{"position", limb.position},
               {"parent", limb.parent ? Value(*limb.parent) : Value()},
               {limb.skin != 0 ? "skin address" : "list address", limb.skin != 0 ? limb.skin : limb.lists[0]}});
  }
}

Address skin_list_of(const File& file, Address skin) { return file.at(skin + 8, "a skin limb").u32(); }

SkinMesh read_skin_mesh(const File& file, Address address, std::size_t limb_count) {
  constexpr std::size_t group_size = 16;
  constexpr std::size_t record_size = 10;
  SkinMesh mesh;
  Reader header = skin_records(file, address, 1, skin_header_size, mesh);
  mesh.vertex_count = header.u16();
  const std::size_t group_count = header.u16();
  Reader groups = skin_records(file, header.u32(), group_count, group_size, mesh);
  mesh.list = header.u32();
  check_limit(mesh.vertex_count, limits::oot_skin_records, "vertices in a skin limb");
  for (std::size_t all_vertices = 0, all_influences = 0; !groups.at_end();) {
    const std::size_t vertex_count = groups.u16();
    const std::size_t influence_count = groups.u16();
    const std::size_t main = groups.u16();
    if (influence_count == 0 || (influence_count > 1 && main >= influence_count)) {
      groups.reject(Code::malformed, "a group of vertices has {} influences, and none numbered {}", influence_count,
                    main);
    }
    groups.skip(2);
    check_limit(all_vertices += vertex_count, limits::oot_skin_records, "vertices in a skin limb");
    check_limit(all_influences += influence_count, limits::oot_skin_records, "influences in a skin limb");
    SkinMesh::Group& group = mesh.groups.emplace_back();
    for (Reader records = skin_records(file, groups.u32(), vertex_count, record_size, mesh); !records.at_end();) {
      group.vertices.push_back(read_skin_vertex(records, mesh.vertex_count));
    }
    for (Reader records = skin_records(file, groups.u32(), influence_count, record_size, mesh); !records.at_end();) {
      group.influences.push_back(read_skin_influence(records, limb_count));
    }
    if (influence_count == 1) {
      group.influences.front().weight = 1;
    }
    group.main_limb = group.influences[influence_count == 1 ? 0 : main].limb;
  }
  return mesh;
}

}  // namespace ripkit::zelda
