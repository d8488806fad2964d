#include "batch/pack/edit_finder.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "batch/pack/compare.hpp"
#include "batch/pack/model_edits.hpp"
#include "batch/pack/picture_edits.hpp"
#include "files/unpack.hpp"

namespace ripkit {
namespace {

/// As `extract` writes it: unpacked, or as it is stored if that fails.
Source extracted(const Source& stored) {
  Diagnostics told_by_extract;
  return attempt([&] { return unpack({stored, detect(stored)}, told_by_extract).source; }).value_or(stored);
}

Changes edit_member(const Source& stored, const Source& saved, const std::string& name) {
  Changes changes;
  const Source old = extracted(stored);
  // The original's compression is put on again, so the user's must come off.
  const Source content = old.path() == stored.path() ? saved : extracted(saved);
  if (!same_bytes(content, old)) {
    content.head(1);  // throws if it cannot be read
    changes.patches.emplace_back(Extent{old.path(), 0, old.size()}, content, name);
    changes.expected[name];
  }
  return changes;
}

}  // namespace

void EditFinder::see(const OpenedFile& file, const Source& stored, const std::string& stem, Diagnostics& diagnostics) {
  std::vector<Member> members;
  if (const ArchiveReader* reader = reader_as<ArchiveReader>(file.format); file.archive && reader->holds_files) {
    members = file.archive->members({file.companions, diagnostics});
  } else if (file.source.path() != stored.path()) {
    members.emplace_back(std::string(stored.name()), [&] { return stored; });
  }
  const std::vector<std::string> names = output_paths(members, folder_for(stem));
  parallel_for(members.size(), [&](Index i) { look_up(members[i], names[i]); });
}

void EditFinder::take(BuiltAsset& built) {
  Diagnostics messages;
  guarded(messages, [&] { add(built.stem, edit_pictures(built, edited_, messages), {}); });
  if (built.asset.scene) {
    guarded(messages, [&] { add(built.stem, edit_model(built, scale_, edited_, messages), {}); });
  }
  add(built.stem, {}, messages);
}

Diagnostics EditFinder::messages() const {
  Diagnostics all;
  for (const Diagnostics& own : std::views::values(messages_)) {
    all.merge(own);
  }
  return all;
}

void EditFinder::look_up(const Member& member, const std::string& name) {
  if (const std::optional<Source> saved = edited_.find(name)) {
    Diagnostics messages;
    guarded(messages, [&] { add(name, within(name, [&] { return edit_member(member.open(), *saved, name); }), {}); });
    add(name, {}, messages);
  }
}

void EditFinder::add(const std::string& stem, Changes changes, const Diagnostics& messages) {
  for (Patch& patch : changes.patches) {
    // Only a file on the disk has a path.
    if (patch.bytes.path().empty()) {
      patch.bytes = spool_.hold(patch.bytes.read());
    }
  }
  const std::scoped_lock lock(mutex_);
  changes_.patches.append_range(std::views::as_rvalue(changes.patches));
  changes_.edited_pictures.append_range(changes.edited_pictures);
  for (auto& [asset, expected] : changes.expected) {
    changes_.expected[asset].pictures.merge(expected.pictures);
    if (expected.model) {
      changes_.expected[asset].model = std::move(expected.model);
    }
  }
  if (!messages.messages().empty()) {
    messages_[stem].merge(messages);
  }
}

}  // namespace ripkit
