#include "juiced/files/probes.hpp"

#include "base/content.hpp"
#include "base/text.hpp"
#include "juiced/files/boh.hpp"
#include "juiced/files/dat.hpp"
#include "juiced/files/ddt.hpp"
#include "juiced/files/fields.hpp"
#include "juiced/files/vertices.hpp"
#include "ripkit/limits.hpp"

// These see every file of a run, so they check sizes themselves rather than pay for an exception.
namespace ripkit::juiced {
namespace {

constexpr std::uint32_t one_as_float = 0x3F800000;

/// 0 past the end.
std::uint64_t word_at(const Probe& file, std::uint64_t offset) {
  if (offset + 4 <= file.head.size()) {
    return Reader(file.head).at(offset).u32();
  }
  return offset + 4 <= file.source.size() ? reader_of(file.source.read(offset, 4)).u32() : 0;
}

bool has_declaration_at(const Probe& file, std::uint64_t offset) {
  const std::uint64_t count = word_at(file, offset);
  const std::uint64_t last = offset + 4 + (count - 1) * element_size;
  return count >= 2 && count <= most_elements && word_at(file, last) == 0xFF && word_at(file, last + 4) == 0x11;
}

/// Empty unless it is printable ASCII.
std::string_view name_at(const Probe& file, std::size_t offset) {
  const std::string_view name =
      offset + name_size <= file.head.size() ? Reader(file.head).at(offset).text(name_size) : "";
  return std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; }) ? name : "";
}

bool is_release_mesh(const Probe& file) {
  constexpr std::uint64_t part_head_size = 0x64;
  std::uint64_t at = 4 + word_at(file, 0) * 2;
  const std::uint64_t count = word_at(file, at);
  at += 4;
  for (std::uint64_t part = 0; part < count; ++part) {
    at += part_head_size;
    if (!has_declaration_at(file, at)) {
      return false;
    }
    at += 4 + word_at(file, at) * element_size;
    at += 8 + std::min(word_at(file, at) * word_at(file, at + 4), file.source.size());
  }
  return count > 0 && at + bounds_size == file.source.size();
}

bool is_early_mesh(const Probe& file) {
  if (word_at(file, 12) != one_as_float) {
    return false;
  }
  const std::uint64_t indices = bounds_size + 4 + word_at(file, bounds_size) * 36;
  const std::uint64_t parts = indices + 4 + word_at(file, indices) * 2;
  const std::uint64_t count = word_at(file, parts);
  const std::uint64_t left = file.source.size() - parts - 4;
  return count > 0 && (left == count * 92 || left == count * 96);
}

Match probe_pmd(const Probe& file) {
  return lower_case(chars_of(file.head)).contains("material program") ? Match::certain : Match::no;
}

}  // namespace

Match probe_boh(const Probe& file) {
  constexpr std::size_t kind_offset = name_size + matrix_size;
  if (name_at(file, 0).empty() || word_at(file, kind_offset - 4) != one_as_float || word_at(file, kind_offset) != 0 ||
      name_at(file, kind_offset + 4).empty() || file.source.size() > limits::mebibyte) {
    return Match::no;
  }
  read_boh(file.source.read());
  return Match::certain;
}

Match probe_d8g(const Probe& file) {
  const std::uint64_t groups = word_at(file, 0);
  const std::uint64_t primitive = word_at(file, 4);
  const bool fits = groups >= 1 && groups <= 16 && primitive >= 1 && primitive <= 3 && word_at(file, 8) > 0 &&
                    (has_declaration_at(file, 12 + 0x30) || has_declaration_at(file, 12 + 0x20));
  return fits ? Match::certain : Match::no;
}

Match probe_d8m(const Probe& file) {
  if (is_release_mesh(file) || is_early_mesh(file)) {
    return Match::certain;
  }
  // An X bitmap is C source, and shares its extension with the Xbox meshes.
  return looks_like_text(file.head) ? Match::no : Match::possible;
}

Match probe_dat(const Probe& file) {
  constexpr std::uint64_t sampled = 32;
  const std::uint64_t count = word_at(file, 0);
  const std::uint64_t offset = word_at(file, 4);
  if (count == 0 || count > limits::members || offset < 8) {
    return Match::no;
  }
  if (offset + count * Dat::Entry::stored_size > file.source.size()) {
    // Nothing but its place tells an archive that is cut short from another program's .dat.
    const std::string path = "/" + file.source.path();
    const bool in_place = matches_wildcard(fmt::format("*/cars/{}", file.source.name()), path) ||
                          matches_wildcard(fmt::format("*/tracks/{}", file.source.name()), path);
    return in_place && !equal_ignoring_case(file.source.name(), "_ui.dat") ? Match::possible : Match::no;
  }
  const Blob stored = file.source.read(offset, std::min(count, sampled) * Dat::Entry::stored_size);
  std::uint32_t previous = 0;
  std::size_t sound = 0;
  for (Reader table = reader_of(stored); !table.at_end();) {
    const Dat::Entry entry = Dat::Entry::read(table);
    const bool chunks_fit = entry.packed_size == 0 || (entry.chunk_count > 0 && entry.chunk_count <= entry.size + 1);
    if (entry.hash <= std::exchange(previous, entry.hash) || !chunks_fit) {
      return Match::no;
    }
    const std::uint64_t end = std::uint64_t{entry.offset} + (entry.packed_size != 0 ? entry.packed_size : entry.size);
    sound += entry.hash > 0xFFFFFF && entry.size > 0 && end <= file.source.size() ? 1 : 0;
  }
  return sound >= 4 ? Match::certain : Match::possible;
}

Match probe_ddt(const Probe& file) {
  if (starts_with(file.head, "RTS3") || starts_with(file.head, "RTS4")) {
    return Match::namesake;  // Age of Empires III
  }
  Reader head(file.head);
  if (file.head.size() <= TextureHeader::size || !read_texture_header(head).typical) {
    return Match::no;
  }
  open_ddt(file.source);
  return Match::certain;
}

Match probe_tdf(const Probe& file) {
  if (!name_at(file, 0).empty() && word_at(file, name_size) <= 0xFFFF &&
      equal_ignoring_case(file_extension(name_at(file, name_size + 4)), ".wld")) {
    return Match::certain;
  }
  return looks_like_text(file.head) ? Match::namesake : Match::no;  // several other games keep text in .tdf files
}

std::string_view extension_by_content(const Source& source) {
  struct Kind {
    std::string_view extension;
    Match (*probe)(const Probe&);
  };
  constexpr std::array<Kind, 6> kinds{{{".ddt", probe_ddt},
                                       {".d8m", probe_d8m},
                                       {".d8g", probe_d8g},
                                       {".tdf", probe_tdf},
                                       {".boh", probe_boh},
                                       {".pmd", probe_pmd}}};
  const Blob head = source.head(Probe::head_size);
  const auto found = std::ranges::find_if(
      kinds, [&](const Kind& kind) { return kind.probe({source, head.bytes()}) == Match::certain; });
  return found == kinds.end() ? "" : found->extension;
}

}  // namespace ripkit::juiced
