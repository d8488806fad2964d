// JoePack: a flat archive that holds the meshes of a VDrift track.
#include "vdrift/pack.hpp"

#include <algorithm>
#include <ranges>

#include "base/parallel.hpp"
#include "base/reader.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/joe.hpp"
#include "vdrift/vdrift.hpp"

namespace ripkit::vdrift {
namespace {

constexpr std::string_view magic = "JPK01.00";
constexpr std::size_t pack_header_size = 16;

Member member_of(const PackEntry& entry, const Source& pack) {
  return {entry.name, [entry, pack] { return entry.in(pack); }};
}

struct Parsed {
  Outline outline;
  Diagnostics diagnostics;
  std::optional<Error> fault;
  bool is_mesh = true;
  Mesh mesh;
};

void parse_entry(const PackEntry& entry, const Source& pack, Parsed& parsed) try {
  const Source source = entry.in(pack);
  parsed.is_mesh = detect(source) == &joe_format();
  if (parsed.is_mesh) {
    parsed.mesh.primitives.push_back(
        read_joe(source.read().bytes(), Winding::as_stored, parsed.diagnostics, parsed.outline));
  }
} catch (const Error& error) {
  parsed.fault = error;
}

/// In one message, because a cut costs every entry after it.
void report_faults(const std::vector<PackEntry>& entries, const std::vector<Parsed>& results,
                   Diagnostics& diagnostics) {
  const auto failed = [](const Parsed& result) { return result.fault.has_value(); };
  const auto first = std::ranges::find_if(results, failed);
  if (first == results.end()) {
    return;
  }
  const auto others = std::ranges::count_if(results, failed) - 1;
  diagnostics.error(
      first->fault->code(),
      fmt::format(
          "{}: {}{}", entries[first - results.begin()].name, first->fault->what(),
          others > 0 ? fmt::format("; {} more of the {} entries cannot be read either", others, entries.size()) : ""));
}

}  // namespace

std::vector<PackEntry> read_pack_table(const Source& pack, Outline outline) {
  const Blob start = pack.head(pack_header_size);
  Reader header(start.bytes(), std::endian::little, outline);
  header.expect(magic, "magic");
  const std::uint64_t count = header.u32("entry count");
  const std::uint64_t name_width = header.u32("name width");
  outline.set("members", count);
  check_limit(count, limits::members, "members");
  const Blob bytes = within("table of entries", [&] { return pack.read(pack_header_size, count * (8 + name_width)); });
  Reader table(bytes.bytes(), std::endian::little, outline, pack_header_size);
  std::vector<PackEntry> entries(count);
  std::uint64_t used = 0;
  for (PackEntry& entry : entries) {
    entry.offset = table.u32("offset");
    entry.size = table.u32("size");
    entry.name = table.text(name_width, "name");
    used += std::uint64_t{entry.offset} + entry.size <= pack.size() ? entry.size : 0;
  }
  check_limit(used, std::max(pack.size(), limits::file_bytes), "bytes in entries that overlap");
  return entries;
}

Pack::Pack(const Source& file) : bytes_(file.path(), file.read()), entries_(read_pack_table(bytes_)) {
  by_name_.reserve(entries_.size());
  by_lower_name_.reserve(entries_.size());
  for (const auto& [i, entry] : std::views::enumerate(entries_)) {
    by_name_[entry.name] = i;
    by_lower_name_[lower_case(entry.name)] = i;
  }
}

std::optional<Source> Pack::find(const std::string& name) const {
  if (const auto exact = by_name_.find(name); exact != by_name_.end()) {
    return entries_[exact->second].in(bytes_);
  }
  const auto alike = by_lower_name_.find(lower_case(name));
  return alike != by_lower_name_.end() ? std::optional(entries_[alike->second].in(bytes_)) : std::nullopt;
}

Match probe_pack(const Probe& file) { return starts_with(file.head, magic) ? Match::certain : Match::no; }

std::vector<Member> list_pack(Context& context) {
  return read_pack_table(context.source, context.outline) |
         std::views::transform([&](const PackEntry& entry) { return member_of(entry, context.source); }) |
         std::ranges::to<std::vector>();
}

/// The meshes are in world coordinates, so together they are one scene.
Asset parse_pack(Context& context) {
  if (!context.options.select.empty()) {
    return {.members = list_pack(context)};
  }
  const Source pack(context.source.path(), context.source.read());
  const std::vector<PackEntry> entries = read_pack_table(pack, context.outline);
  check_limit(entries.size(), limits::primitives, "primitives");
  std::vector<Parsed> results(entries.size());
  for (auto&& [entry, result] : std::views::zip(entries, results)) {
    result.outline = context.outline.child(entry.name);
  }
  parallel_for(entries.size(), [&](Index i) { parse_entry(entries[i], pack, results[i]); });
  report_faults(entries, results, context.diagnostics);

  Asset asset;
  Scene scene;
  const Index material = scene.add(plain_material());
  for (auto&& [entry, result] : std::views::zip(entries, results)) {
    context.diagnostics.merge(result.diagnostics, entry.name);
    if (Mesh& mesh = result.mesh; !mesh.primitives.empty()) {
      mesh.name = file_stem(entry.name);
      mesh.primitives.front().material = material;
      scene.add(Node{.name = std::string(file_stem(entry.name)), .mesh = scene.add(std::move(mesh))});
    } else if (!result.is_mesh) {
      asset.members.push_back(member_of(entry, pack));
    }
  }
  if (!scene.meshes.empty()) {
    asset.scene = std::move(scene);
  }
  return asset;
}

}  // namespace ripkit::vdrift
