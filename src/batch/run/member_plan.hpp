#pragma once

#include <unordered_map>

#include "batch/plan/parts.hpp"
#include "batch/run/walk_context.hpp"

namespace ripkit {

/// For the members of one archive, what Plan is for the inputs of a run: which are selected, and which are parts.
class MemberPlan final : private PartCandidates {
 public:
  /// `path` is that of the archive inside its input. If it is `selected`, so are all its members.
  MemberPlan(const OpenedFile& archive, const std::vector<Member>& members, const std::string& path, bool selected,
             WalkContext& context);

  bool is_selected(Index member) const { return entries_[member].selected; }
  PartRole& role_of(Index member) { return roles_[member]; }
  /// For the member's turn, after which the plan holds none of its bytes. Throws if it cannot be opened.
  KnownFile take_file(Index member);

 private:
  struct Entry {
    bool selected = false;
    /// Set once its format has been detected.
    std::optional<std::string> path;
    /// The same, as far as memory allows, because a packed source keeps the bytes that have been read.
    std::optional<Source> source;
    const Format* format = nullptr;
  };

  std::size_t size() const override { return members_.size(); }
  const Format* format_of(Index member) const override { return entries_[member].format; }
  KnownFile file_of(Index member) const override;
  std::optional<Index> position_of(const Source& part) const override;

  void identify_members();

  const OpenedFile& archive_;
  const std::vector<Member>& members_;
  WalkContext& context_;
  std::vector<Entry> entries_;
  std::unordered_map<std::string_view, Index> by_path_;
  std::vector<PartRole> roles_;
};

}  // namespace ripkit
