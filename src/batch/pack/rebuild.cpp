#include "batch/pack/rebuild.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "batch/pack/compare.hpp"
#include "files/no_companions.hpp"

namespace ripkit {
namespace {

std::optional<Source> spliced(const Source& file, const std::vector<Patch>& patches) {
  std::vector<Source> pieces;
  std::uint64_t done = 0;
  bool differs = false;
  for (const auto& [old, bytes, cause] : patches) {
    differs = differs || !same_bytes(file.slice("", old.offset, old.size), bytes);
    pieces.push_back(file.slice("", done, old.offset - done));
    pieces.push_back(bytes);
    done = old.offset + old.size;
  }
  pieces.push_back(file.slice("", done, file.size() - done));
  return differs ? std::optional(Source::joined(file.path(), std::move(pieces))) : std::nullopt;
}

/// Where an archive stores no sizes, its padding counts as part of a member.
bool holds(const Source& member, const Source& meant) {
  constexpr std::uint64_t most_padding = 15;
  return starts_with_bytes(member, meant) && member.size() - meant.size() <= most_padding;
}

void require_members(const std::vector<Member>& read_back, const std::vector<Member>& members,
                     const Replacements& replaced) {
  if (read_back.size() != members.size()) {
    fail(Code::internal, "read back, it has {} members in place of {}", read_back.size(), members.size());
  }
  parallel_for(members.size(), [&](Index i) {
    const auto found = replaced.find(i);
    if (!holds(read_back[i].open(), found != replaced.end() ? found->second : members[i].open())) {
      fail(Code::unfit, "read back, its member {} does not hold what was meant", members[i].name);
    }
  });
}

}  // namespace

std::string disk_file_of(std::string_view path) {
  for (std::string_view start = path; start.contains('/'); start = start.substr(0, start.find_last_of("/@"))) {
    if (type_of(start) == FileType::file) {
      return std::string(start);
    }
  }
  fail(Code::unsupported, "{} is no file on the disk", path);
}

Rebuilder::Rebuilder(std::vector<Patch> patches, Spool& spool) : spool_(spool) {
  std::ranges::sort(patches, {}, [](const Patch& patch) { return std::tie(patch.old, patch.cause); });
  for (Patch& patch : patches) {
    std::vector<Patch>& own = patches_[patch.old.file];
    if (own.empty() || (own.back().old != patch.old && !own.back().old.overlaps(patch.old))) {
      own.push_back(std::move(patch));
    } else if (own.back().old != patch.old || !same_bytes(own.back().bytes, patch.bytes)) {
      fail(Code::clash, "{} and {} are different edits of the same stored bytes; keep one", own.back().cause,
           patch.cause);
    }
  }
}

std::optional<Source> Rebuilder::rebuild(const Source& file, const Format* format, Diagnostics& diagnostics) const {
  const Patch* inside = first_inside(file.path());
  if (const auto own = patches_.find(file.path()); own != patches_.end()) {
    if (inside != nullptr) {
      fail(Code::clash, "{} and {} are both edits of {}; keep one", own->second.front().cause, inside->cause,
           file.name());
    }
    return spliced(file, own->second);
  }
  if (inside == nullptr) {
    return std::nullopt;
  }
  if (reader_as<Decompressor>(format) != nullptr) {
    return rebuild_layer(file, *format, diagnostics);
  }
  if (reader_as<ArchiveReader>(format) == nullptr) {
    fail(Code::unsupported, "{} is an edit inside {}, which is not written", inside->cause, file.name());
  }
  return rebuild_archive(file, *format, diagnostics);
}

/// Source::member() and Source::slice() put these marks after the path of the container.
const Patch* Rebuilder::first_inside(const std::string& path) const {
  for (const char mark : {'/', '@'}) {
    if (const auto next = patches_.lower_bound(path + mark);
        next != patches_.end() && next->first.starts_with(path + mark)) {
      return &next->second.front();
    }
  }
  return nullptr;
}

std::optional<Source> Rebuilder::rebuild_layer(const Source& file, const Format& format,
                                               Diagnostics& diagnostics) const {
  const auto& layer = std::get<Decompressor>(format.reader);
  if (layer.repack == nullptr) {
    fail(Code::unsupported, "{} is compressed as {}, which is not written; extract it, and pack that", file.name(),
         format.name);
  }
  Diagnostics told_by_convert;
  const Blob packed = file.read();
  const Blob unpacked = layer.unpack({Source(file.path(), packed), told_by_convert});
  const Source plain = file.member(file.name(), unpacked);
  const std::optional<Source> changed = rebuild(plain, detect(plain), diagnostics);
  if (!changed) {
    return std::nullopt;
  }
  const Blob edited = changed->read();
  const Blob bytes = layer.repack({packed.bytes(), unpacked.bytes(), edited.bytes(), diagnostics});
  if (chars_of(layer.unpack({Source(file.path(), bytes), told_by_convert}).bytes()) != chars_of(edited.bytes())) {
    fail(Code::internal, "read back, {} does not unpack to what was meant", file.name());
  }
  return Source::joined(file.path(), {spool_.hold(bytes)});
}

std::optional<Source> Rebuilder::rebuild_archive(const Source& file, const Format& format,
                                                 Diagnostics& diagnostics) const {
  Diagnostics told_by_convert;
  const auto read = [&](const Source& source) {
    return std::get<ArchiveReader>(format.reader).read({source, told_by_convert});
  };
  const NoCompanions none;
  const std::unique_ptr<const Archive> archive = read(file);
  const std::vector<Member> members = archive->members({none, told_by_convert});
  if (Replacements nothing; !archive->rewritten(nothing)) {
    fail(Code::unsupported,
         "{} is an edit inside {}, but the format {} is not written; extract it, and pack its members",
         first_inside(file.path())->cause, file.name(), format.name);
  }
  std::vector<std::optional<Source>> rebuilt(members.size());
  std::vector<Diagnostics> messages(members.size());
  parallel_for(members.size(), [&](Index i) {
    const Source member = within(members[i].name, members[i].open);
    const bool is_entered = first_inside(member.path()) != nullptr;
    rebuilt[i] = rebuild(member, is_entered ? detect(member) : nullptr, messages[i]);
  });
  Replacements replaced;
  for (Index i = 0; i < members.size(); ++i) {
    diagnostics.merge(messages[i], members[i].name);
    if (rebuilt[i]) {
      replaced.emplace(i, *rebuilt[i]);
    }
  }
  if (replaced.empty()) {
    return std::nullopt;
  }
  const Source whole = Source::joined(file.path(), {*archive->rewritten(replaced)});
  within(file.name(), [&] { require_members(read(whole)->members({none, told_by_convert}), members, replaced); });
  return whole;
}

}  // namespace ripkit
