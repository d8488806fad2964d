#include "batch/run/member_plan.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "io/paths.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {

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
      by_path_.emplace(*entry.path, i);
    }
  }
  roles_ = find_parts(*this, context.opener);
}

KnownFile MemberPlan::take_file(Index member) {
  KnownFile file = file_of(member);
  entries_[member].source.reset();
  return file;
}

KnownFile MemberPlan::file_of(Index member) const {
  const Entry& entry = entries_[member];
  if (!entry.path) {
    return open_member(archive_, members_[member]);
  }
  return placed_member(archive_, members_[member], entry.source ? *entry.source : members_[member].open(),
                       entry.format);
}

std::optional<Index> MemberPlan::position_of(const Source& part) const {
  const auto found = by_path_.find(part.path());
  return found != by_path_.end() ? std::optional(found->second) : std::nullopt;
}

/// Only a selected member can be a part or have any, as only an input can.
void MemberPlan::identify_members() {
  constexpr std::uint64_t most_packed_bytes = limits::working_memory / 64;
  std::atomic<std::uint64_t> packed_bytes = 0;
  parallel_for(members_.size(), [&](Index i) {
    context_.throw_if_stopped();
    if (entries_[i].selected && !members_[i].has_own_reader()) {
      Diagnostics reported_when_converted;
      guarded(reported_when_converted, [&] {
        const Source source = members_[i].open();
        entries_[i].format = detect(source);
        entries_[i].path = source.path();
        if (!source.is_packed() || (packed_bytes += source.size()) <= most_packed_bytes) {
          entries_[i].source = source;
        }
      });
    }
  });
}

}  // namespace ripkit
