#include "zelda/files/player.hpp"

#include "base/text.hpp"

namespace ripkit::zelda {
namespace {

struct PlayerLimb {
  std::string_view name;
  std::optional<std::uint8_t> parent;
  /// In degrees.
  glm::ivec3 standing{0};
};

constexpr std::array<PlayerLimb, link_limb_count> player_limbs{{
    {"root", std::nullopt},
    {"waist", 0, {-90, 0, -90}},
    {"lower_body", 1},
    {"right_thigh", 2},
    {"right_shin", 3},
    {"right_foot", 4, {0, 0, -90}},
    {"left_thigh", 2},
    {"left_shin", 6},
    {"left_foot", 7, {0, 0, -90}},
    {"upper_body", 0, {90, 0, 90}},
    {"head", 9, {0, 0, 75}},
    {"hat", 10, {0, 0, 120}},
    {"collar", 9},
    {"left_shoulder", 9, {0, -20, 180}},
    {"left_forearm", 13},
    {"left_hand", 14, {0, 0, -90}},
    {"right_shoulder", 9, {0, 20, 180}},
    {"right_forearm", 16},
    {"right_hand", 17, {0, 0, -90}},
    {"sheath", 9, {-90, 145, 0}},
    {"torso", 9},
}};

// The slots of an alias table, in order.

constexpr std::string_view body_slots =
    "waist right_thigh right_shin right_foot left_thigh left_shin left_foot head hat collar left_shoulder left_forearm "
    "right_shoulder right_forearm torso left_hand left_fist bottle_hand right_hand right_fist sheath hilt blade";
constexpr std::string_view adult_slots =
    "long_hilt long_blade broken_blade hylian_shield mirror_shield hammer bottle bow ocarina hookshot "
    "gauntlet gauntlet gauntlet gauntlet gauntlet gauntlet boot boot boot boot";
constexpr std::string_view child_slots =
    "slingshot ocarina ocarina stick boomerang hylian_shield bottle master_sword bracelet first_person_arm string "
    "mask mask mask mask mask mask mask mask";

void name_alias_slots(const File& file, std::size_t first, std::string_view names, PlayerTables& tables) {
  constexpr std::uint32_t jump = 0xDE010000;
  Reader slots = Reader(file.bytes(), std::endian::big).at(first);
  for (const std::string_view name : split_words(names)) {
    const n64::Command slot{slots.u32(), slots.u32()};
    if (slot.w0 == jump && file.holds(slot.w1)) {
      tables.names.try_emplace(n64::offset_of(slot.w1), name);
    }
  }
}

void read_alias_table(const File& file, PlayerTables& tables) {
  constexpr Extent place{0x5000, 0x5800};
  constexpr std::string_view magic = "MODLOADER64";
  enum Form : std::uint8_t { adult = 0, child = 1, majora = 4 };
  if (file.blob.size() < place.end || !starts_with(file.bytes().subspan(place.start), magic)) {
    return;
  }
  Reader header = Reader(file.bytes(), std::endian::big).at(place.start + magic.size());
  const std::uint8_t form = header.u8();
  tables.aliases = place;
  tables.skeleton = n64::offset_of(header.u32());
  tables.is_child = form == child || form == majora;
  if (form == adult) {
    name_alias_slots(file, 0x5090, fmt::format("{} {}", body_slots, adult_slots), tables);
  } else if (form == child) {
    name_alias_slots(file, 0x50D0, fmt::format("deku_shield {} {}", body_slots, child_slots), tables);
  }
}

/// One that is cut short gives the entries that are whole.
void read_manifest(const File& file, PlayerTables& tables) {
  constexpr std::string_view magic = "!PlayAsManifest0";
  constexpr std::array<std::string_view, 3> child_items{"Slingshot", "Boomerang", "DekuStick"};
  const std::size_t start = chars_of(file.bytes()).find(magic);
  if (start == std::string_view::npos || start + magic.size() + 2 > file.blob.size()) {
    return;
  }
  tables.has_manifest = true;
  Reader entries = Reader(file.bytes(), std::endian::big).at(start + magic.size());
  std::map<std::size_t, std::string> names;
  for (std::size_t left = entries.u16(); left > 0; --left) {
    const std::size_t length = chars_of(entries.rest()).find('\0');
    if (length == std::string_view::npos || length + 5 > entries.remaining()) {
      break;
    }
    const std::string_view name = entries.c_string();
    names.try_emplace(entries.u32(), name);
    tables.is_child |= !tables.skeleton && std::ranges::contains(child_items, name);
  }
  names.merge(tables.names);
  tables.names = std::move(names);
}

}  // namespace

PlayerTables read_player_tables(const File& file) {
  PlayerTables tables;
  read_alias_table(file, tables);
  read_manifest(file, tables);
  return tables;
}

bool is_player(const Skeleton& skeleton) {
  return std::ranges::equal(skeleton.limbs, player_limbs, {}, &Limb::parent, &PlayerLimb::parent);
}

std::string_view player_limb_name(std::size_t limb) { return player_limbs.at(limb).name; }

Motion standing_motion() {
  Motion motion{.root = {glm::i16vec3(0)}};
  for (const PlayerLimb& limb : player_limbs) {
    motion.rotations.push_back({glm::i16vec3(limb.standing * 65536 / 360)});
  }
  return motion;
}

}  // namespace ripkit::zelda
