#pragma once

#include "base/reader.hpp"
#include "ea/files/directory.hpp"

// What containers have in common when some of their members are replaced.
namespace ripkit::ea {

/// A container with its new members in place, whose directory is still the old one.
struct Relayout {
  Source bytes;
  /// Where each entry now lies.
  std::vector<DirectoryEntry> entries;
};

/// Puts each replacement where its entry was, and moves all that follows by a multiple of `alignment`. An entry that
/// shares its bytes gets a place of its own after them. The first `directory_end` bytes stay as they are.
/// Reads nothing but padding. Throws if 32-bit offsets cannot reach the end.
Relayout relayout(const Source& container, std::uint64_t directory_end, const std::vector<DirectoryEntry>& entries,
                  const Replacements& replaced, std::uint64_t alignment);

/// The largest power of two, up to `most`, at which all entries start.
std::uint64_t common_alignment(const std::vector<DirectoryEntry>& entries, std::uint64_t most);

/// For a `layout` that is read, but not written.
[[noreturn]] inline void refuse_unconfirmed(const Source& container, std::string_view layout) {
  fail(Code::unsupported, "{} is not written, because no real file has confirmed {}; extract it, and pack its members",
       container.name(), layout);
}

/// Throws for a container whose directory could not be read whole.
inline void require_sound(const Source& container, bool is_sound) {
  if (!is_sound) {
    fail(Code::malformed, "{} is not written, because its directory is damaged", container.name());
  }
}

/// A copy of some bytes of a source, in which fields can be set.
class FieldEditor {
 public:
  FieldEditor(Source source, std::uint64_t offset, std::uint64_t size);

  /// `position` counts from the first of these bytes.
  void set_u32(std::uint64_t position, std::uint64_t value, std::endian order = std::endian::little);
  /// The whole source, with the fields as they are now.
  Source result() &&;

 private:
  Source source_;
  std::uint64_t offset_;
  Buffer bytes_;
};

}  // namespace ripkit::ea
