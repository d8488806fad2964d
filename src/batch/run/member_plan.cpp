#include "batch/run/member_plan.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "batch/plan/selections.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

KnownFile placed(const OpenedFile& archive, const Member& member, Source source, const Format* format) {
  KnownFile file{TreeFile{std::move(source)}};
  file.homes.push_back(archive.mount->folder_of(member.name));
  file.homes.append_range(archive.linked_homes);
  file.format = format;
  file.read = member.read;
  file.read_archive = member.read_archive;
  return file;
}

}  // namespace

KnownFile open_member(const OpenedFile& archive, const Member& member) {
  const Source source = member.open();
  return placed(archive, member, source, member.has_own_reader() ? archive.format : detect(source));
}

MemberPlan::MemberPlan(const OpenedFile& archive, const std::vector<Member>& members, const std::string& path,
                       bool selected, WalkContext& context)
    : archive_(archive), members_(members), context_(context), entries_(members.size()) {
  for (auto&& [entry, member] : std::views::zip(entries_, members)) {
    const auto is_named = [&] {
      return !context.filter.takes_all() && context.filter.takes(join_path(path, member.name));
    };
    entry.selected = (selected && (!member.on_request || context.takes_every_member)) || is_named();
  }
  if (context.sets_parts_aside && members.size() > 1) {
    identify_members();
  }
  if (!std::ranges::any_of(entries_, can_have_parts, &Entry::format)) {
    roles_.resize(members.size());
    return;
  }
  for (const auto& [i, entry] : std::views::enumerate(entries_)) {
    if (entry.format != nullptr) {
      by_path_.emplace(entry.source->path(), i);
    }
  }
  roles_ = find_parts(*this);
}

KnownFile MemberPlan::file_of(Index member) const {
  const Entry& entry = entries_[member];
  if (!entry.source) {
    return open_member(archive_, members_[member]);
  }
  // A packed source keeps its bytes once they are read, so the one in the plan never is.
  const Source source = entry.source->is_packed() ? members_[member].open() : *entry.source;
  return placed(archive_, members_[member], source, entry.format);
}

std::unique_ptr<OpenedFile> MemberPlan::open(Index member) const {
  if (!can_have_parts(entries_[member].format)) {
    return nullptr;
  }
  const KnownFile file = file_of(member);
  const bool many_builds = asks_for_many_builds(context_.options);
  return file.may_have_parts() ? std::make_unique<OpenedFile>(file, context_.tree, many_builds) : nullptr;
}

std::optional<Index> MemberPlan::position_of(const Source& part) const {
  const auto found = by_path_.find(part.path());
  return found != by_path_.end() ? std::optional(found->second) : std::nullopt;
}

/// Only a selected member can be a part or have any, as only an input can.
void MemberPlan::identify_members() {
  parallel_for(members_.size(), [&](Index i) {
    context_.throw_if_stopped();
    if (entries_[i].selected && !members_[i].has_own_reader()) {
      Diagnostics reported_when_converted;
      guarded(reported_when_converted, [&] {
        const Source source = members_[i].open();
        const Format* format = detect(source);
        entries_[i].source = source.is_packed() ? members_[i].open() : source;
        entries_[i].format = format;
      });
    }
  });
}

}  // namespace ripkit
