// The packages of SimCity 4, whose members have three numbers for a name.
#include "base/text.hpp"
#include "codec/image_file.hpp"
#include "codec/png_file.hpp"
#include "fsh/compression.hpp"
#include "fsh/containers.hpp"
#include "fsh/directory.hpp"
#include "fsh/window.hpp"

namespace ripkit::fsh {
namespace {

std::string_view extension_for(std::uint32_t type) {
  switch (type) {
    case 0x7AB50E44:
      return "fsh";
    case 0x5AD0E817:
      return "s3d";
    case 0x6534284A:
      return "exemplar";
    default:
      return "bin";
  }
}

Slot read_slot(Reader& entry) {
  const std::uint32_t type = entry.u32("type");
  const std::uint32_t group = entry.u32("group");
  const std::uint32_t instance = entry.u32("instance");
  return {fmt::format("{:08x}-{:08x}-{:08x}.{}", type, group, instance, extension_for(type)), entry.u32("offset"),
          entry.u32("size")};
}

/// A compressed member has a length in front of its RefPack stream. Writers differ on what that counts, but it is
/// never as large as a magic, which tells it from a plain archive whose size happens to be 0xFB10.
bool is_packed_member(Bytes head) {
  if (head.size() < 6) {
    return false;
  }
  Reader start(head);
  return start.u32() < 1U << 25U && (starts_with(start.rest(), "\x10\xFB") || starts_with(start.rest(), "\x50\xFB"));
}

Source without_length(const Source& member) {
  return is_packed_member(member.head(6).bytes()) ? member.slice(member.name(), 4, member.size() - 4) : member;
}

/// Several types hold PNGs, and some of those hold other things too, so the content decides.
bool holds_png(const Source& package, const Slot& slot) {
  // Room for the headers and the longest run of literals.
  constexpr std::uint64_t enough = 160;
  if (slot.offset + slot.size > package.size()) {
    return false;
  }
  const Blob head = package.read(slot.offset, std::min(slot.size, enough));
  return is_packed_member(head.bytes()) ? unpacks_to(head.bytes().subspan(4), png_magic)
                                        : starts_with(head.bytes(), png_magic);
}

/// No format claims a PNG, because a loose one needs no converting.
Asset parse_png_member(Context& context) {
  const Source& stored = context.source;
  const bool packed = is_compressed(stored.head(2).bytes());
  Image image = open_image(packed ? stored.member(stored.name(), unpack_input(context)) : stored).image;
  image.identity.clear();  // a package may use the same three numbers twice
  context.outline.set("width", image.width);
  context.outline.set("height", image.height);
  return {.image = std::move(image)};
}

}  // namespace

Match probe_dbpf(const Probe& file) { return starts_with(file.head, "DBPF") ? Match::certain : Match::no; }

std::vector<Member> list_dbpf(Context& context) {
  const Source& source = context.source;
  const Blob head = source.head(96);
  Reader header(head.bytes(), std::endian::little, context.outline);
  header.expect("DBPF", "magic");
  const std::uint32_t major = header.u32("major version");
  const std::uint32_t minor = header.u32("minor version");
  header.seek(32, "the index version");
  const std::uint32_t index_version = header.u32("index version");
  if (major != 1 || minor != 0 || index_version != 7) {
    fail(Code::unsupported, "DBPF {}.{} with index version {}: ripkit reads only that of SimCity 4, 1.0 with index 7",
         major, minor, index_version);
  }
  const std::uint32_t count = header.u32("member count");
  const std::uint32_t index_offset = header.u32("index offset");
  context.outline.set("members", count);
  check_entry_count(source, index_offset, count, 20);

  Window index(source, index_offset, std::endian::little, context.outline);
  std::vector<Slot> slots(count);
  std::ranges::generate(slots, [&] { return read_slot(index.next()); });
  for (Slot& slot : slots) {
    if (holds_png(source, slot)) {
      slot.name = fmt::format("{}.png", file_stem(slot.name));
    }
  }
  std::vector<Member> members = members_at(source, slots);
  for (Member& member : members) {
    member.open = [stored = std::move(member.open)] { return without_length(stored()); };
    if (member.name.ends_with(".png")) {
      member.parse = parse_png_member;
    }
  }
  return members;
}

}  // namespace ripkit::fsh
