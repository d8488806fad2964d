// Zip: mods are downloaded this way.
#include "zip/zip.hpp"

#include "base/attempt.hpp"
#include "base/reader.hpp"
#include "base/text.hpp"
#include "codec/deflate.hpp"
#include "ripkit/limits.hpp"
#include "zip/directory.hpp"

namespace ripkit::zip {
namespace {

bool has_magic(Bytes head) { return starts_with(head, "PK\3\4") || starts_with(head, "PK\5\6"); }

Blob unpack(const Source& stored, const Entry& entry) {
  Blob bytes = stored.read();
  if (entry.deflated) {
    check_limit(entry.size, limits::unpacked_bytes, "bytes unpacked");
    const bool can_fit = entry.size <= entry.stored_size * most_deflate_growth;
    Buffer plain(can_fit ? entry.size : 0);
    if (!can_fit || inflate_raw(bytes.bytes(), plain) != entry.size) {
      fail(Code::malformed, "its packed data is damaged, and does not give {} bytes", entry.size);
    }
    bytes = Blob::own(std::move(plain));
  }
  if (bytes.size() != entry.size || crc32(bytes.bytes()) != entry.checksum) {
    fail(Code::malformed, "it is damaged: its checksum is wrong");
  }
  return bytes;
}

Blob unpack_head(const Source& stored, const Entry& entry, std::size_t size) {
  if (!entry.deflated) {
    return stored.head(size);
  }
  // Enough for the code tables, and for data that does not compress.
  Buffer head(size);
  const bool is_whole = inflate_start(stored.head(2 * size + 1024).bytes(), head);
  return is_whole ? Blob::own(std::move(head)) : unpack(stored, entry);
}

Source open_entry(const Source& zip, const Entry& entry) {
  if (!entry.offset) {
    throw Error(entry.offset.error());
  }
  const Source stored = zip.slice(entry.name, *entry.offset, entry.stored_size);
  // A member that is too large to be read whole is still read in ranges, though without its checksum.
  if (!entry.deflated && entry.stored_size > limits::file_bytes) {
    return stored;
  }
  return Source::packed(
      stored.path(), entry.size, [stored, entry] { return unpack(stored, entry); },
      [stored, entry](std::size_t size) { return unpack_head(stored, entry, size); });
}

std::unique_ptr<Archive> read_zip(const ReadContext& context) {
  if (!has_magic(context.source.head(4).bytes())) {
    fail(Code::malformed, "offset 0x0: expected the 'PK' of a zip");
  }
  const auto zip = std::make_shared<const Source>(context.source);
  std::vector<Member> members;
  std::uint64_t stored = 0;
  for (Entry entry : entries_of(*zip)) {
    stored += entry.stored_size <= zip->size() ? entry.stored_size : 0;
    check_limit(stored, zip->size(), "bytes in entries that overlap");
    std::string name = entry.name;
    members.emplace_back(std::move(name), [zip, entry = std::move(entry)] { return open_entry(*zip, entry); });
  }
  context.outline.set("members", members.size());
  return std::make_unique<PlainArchive>(std::move(members));
}

/// For a member that cannot be read.
bool has_game_file_name(std::string_view name) {
  const auto fits = [&](std::string_view pattern) { return matches_wildcard(pattern, name); };
  return std::ranges::any_of(ripkit::formats(), [&](const Format* format) {
    return has_name_of(*format, name) || std::ranges::any_of(format->shared_names, fits);
  });
}

/// `zips_left` bounds the search through zips inside. Past it the answer is yes, and the limits of a run apply.
bool holds_game_files(const Source& zip, std::size_t& zips_left, std::size_t depth = 0) {
  constexpr std::uint64_t largest_searched = 16 * limits::mebibyte;
  for (const Entry& entry : entries_of(zip)) {
    const auto is_ours = attempt([&] {
      const Source member = open_entry(zip, entry);
      if (!has_magic(member.head(4).bytes())) {
        return detect(member) != nullptr;
      }
      return zips_left-- == 0 || depth >= limits::nesting || member.size() > largest_searched ||
             holds_game_files(member, zips_left, depth + 1);
    });
    if (is_ours ? *is_ours : has_game_file_name(file_name(entry.name))) {
      return true;
    }
  }
  return false;
}

/// Documents, programs and much else are zips too.
Match probe(const Probe& file) {
  if (!has_magic(file.head)) {
    return Match::no;
  }
  std::size_t zips_left = 64;
  const auto is_ours = attempt([&] { return holds_game_files(file.source, zips_left); });
  return !is_ours ? Match::possible : *is_ours ? Match::certain : Match::namesake;
}

}  // namespace

std::span<const Format> formats() {
  static const Format format{
      .name = "zip",
      .description = "Zip archive that holds game files",
      .versions = {{"stored or Deflate, with Zip64", true, "not encrypted"}},
      .own_names = {"*.zip"},
      .probe = probe,
      .reader = ArchiveReader{read_zip},
  };
  return {&format, 1};
}

}  // namespace ripkit::zip
