// Cars and tracks of Porsche Unleashed. Their textures are whole shape archives. These are found by their headers and
// not through the tree, so that damage to the tree costs no picture.
#include "base/reader.hpp"
#include "ea/files/containers.hpp"
#include "ea/files/crp_rewrite.hpp"
#include "ea/files/directory.hpp"
#include "model/unconfirmed.hpp"

namespace ripkit::ea {
namespace {

constexpr std::string_view archive_magic = "SHPI";

/// "Car " or "Trak", as a little-endian word.
bool has_magic(Bytes head) { return starts_with(head, " raC") || starts_with(head, "karT"); }

/// Nothing if the magic at `header` is there by chance.
std::optional<std::uint32_t> archive_size(Reader header) {
  if (header.remaining() < 24) {
    return std::nullopt;
  }
  header.skip(4);
  const std::uint32_t size = header.u32();
  const std::uint64_t count = header.u32();
  header.skip(8);
  const std::uint32_t first_entry = header.u32();
  return count > 0 && first_entry >= 16 + 8 * count && first_entry < size ? std::optional(size) : std::nullopt;
}

}  // namespace

Match probe_crp(const Probe& file) {
  if (has_magic(file.head)) {
    return Match::certain;
  }
  return starts_with(file.head, "CRAP") ? Match::namesake : Match::no;  // a package of Cities: Skylines
}

Container read_crp(const ReadContext& context) {
  const Blob bytes = context.source.read();
  const std::string_view text = chars_of(bytes.bytes());
  std::vector<DirectoryEntry> entries;
  for (std::size_t at = text.find(archive_magic); at != std::string_view::npos; at = text.find(archive_magic, at)) {
    const std::optional<std::uint32_t> size = archive_size(Reader(bytes.bytes()).at(at));
    if (size) {
      entries.push_back({fmt::format("{}.fsh", entries.size()), at, *size});
    }
    at += size && *size <= text.size() - at ? *size : archive_magic.size();
  }
  if (entries.empty() && !has_magic(bytes.bytes())) {
    fail(Code::malformed, "not a CRP car or track, and no shape archive lies inside");
  }
  if (text.starts_with("karT")) {
    warn_unconfirmed(context.diagnostics, "CRP tracks");
  }
  if (has_magic(bytes.bytes())) {
    context.outline.set("magic", text.substr(0, 4));
  }
  context.outline.set("members", entries.size());
  std::vector<Member> members = members_at(context.source, entries);
  return {std::move(members), std::bind_front(rewrite_crp, context.source, std::move(entries))};
}

}  // namespace ripkit::ea
