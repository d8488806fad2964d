#include "batch/run/walker.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/damage.hpp"
#include "base/text.hpp"
#include "batch/plan/naming.hpp"
#include "batch/run/dump_unknown.hpp"
#include "batch/run/idle_options.hpp"
#include "batch/run/input_memory.hpp"
#include "batch/run/member_plan.hpp"
#include "files/unpack.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// Roughly what a parsed file and its outputs take, for each byte of the file.
constexpr std::uint64_t working_bytes_per_byte = 8;
/// Less, because most companions are pictures, which are passed through or counted on their own.
constexpr std::uint64_t working_bytes_per_companion_byte = 3;

/// Most archives stay on the disk, and their members ask for memory themselves.
bool is_held_in_memory(const KnownFile& file) {
  const ArchiveReader* reader = reader_as<ArchiveReader>(file.format);
  return reader == nullptr || reader->reads_whole || file.own_reader || file.source.is_packed();
}

/// An open file, with the memory for the work on it.
struct LeasedFile {
  /// `ready` is the same file, if it is open already.
  LeasedFile(const KnownFile& file, std::unique_ptr<OpenedFile> ready, std::uint64_t bytes, WalkPosition& position,
             const FileOpener& opener) {
    if (!position.has_memory && bytes > 0) {
      lease.emplace(input_budget(), bytes);
      position.has_memory = true;
    }
    opened = ready != nullptr ? std::move(ready) : opener.open(file, position.outline());
  }

  std::optional<MemoryBudget::Lease> lease;
  std::unique_ptr<OpenedFile> opened;
};

std::uint64_t working_bytes(const KnownFile& file, const PartRole& role) {
  return is_held_in_memory(file) ? size_in_memory(file.source, file.format) * working_bytes_per_byte +
                                       role.part_bytes * working_bytes_per_companion_byte
                                 : 0;
}

/// A member that `--select` does not name is still opened, because it may hold something that it does.
bool may_hold_selected(const Member& member) { return !member.has_own_reader() && !member.on_request; }

/// Whether `--only` leaves out all that it could give, so that it need not be built, and its damage does not matter.
bool is_of_other_kind(const OpenedFile& file, std::optional<AssetKind> only) {
  const DocumentReader* reader = reader_as<DocumentReader>(file.format);
  return only && reader != nullptr && reader->kind != only && (only == AssetKind::models || file.document == nullptr);
}

void add_warnings(const Diagnostics& diagnostics, std::set<Code>& codes) {
  for (const Message& message : diagnostics.messages()) {
    if (message.level == Level::warning) {
      codes.insert(message.code);
    }
  }
}

}  // namespace

const Format* Walker::walk(const KnownFile& input, PartRole role, const std::string& stem, Diagnostics& diagnostics,
                           DumpEntry* entry) {
  const Format* format = input.format;
  guarded(diagnostics, [&] {
    const WalkPosition top{.stem = stem, .selected = context_.filter.takes_all(), .entry = entry};
    format = visit(input, std::move(role), top, diagnostics).format;
  });
  if (format != nullptr) {
    sum_up(diagnostics);
  }
  return format;
}

void Walker::link(const KnownFile& input) {
  links_only_ = true;
  Diagnostics reported_in_its_turn;
  guarded(reported_in_its_turn, [&] {
    visit(input, {}, {.selected = context_.filter.takes_all(), .has_memory = true}, reported_in_its_turn);
  });
}

Walker::Visited Walker::visit(const KnownFile& file, PartRole role, WalkPosition position, Diagnostics& diagnostics) {
  context_.throw_if_stopped();
  position.outline().set("size", file.source.size());
  if (file.format == nullptr) {
    describe_unknown(file.source, position.outline());
    return {nullptr, position.selected};
  }
  if (file.source.is_packed()) {
    position.outline().set("offsets", "in the unpacked data");
  }
  const LeasedFile leased(file, std::move(role.opened), working_bytes(file, role), position, context_.opener);
  const OpenedFile* opened = leased.opened.get();
  Visited visited{opened->format, position.selected};
  if (opened->format == nullptr) {
    describe_unknown(opened->source, position.outline());
  }
  if (is_of_other_kind(*opened, context_.options.only)) {
    diagnostics.mark_applied(only_option);
    passed_over_ = true;
    return visited;
  }
  if (opened->document == nullptr) {
    diagnostics.merge(opened->diagnostics);
  }
  guarded(diagnostics, [&] {
    sink_.see(*opened, file.source, position.stem, diagnostics);
    if (opened->document != nullptr) {
      visited.selected = build(*opened, file_stem(file.source.name()), position, diagnostics);
    } else if (opened->archive != nullptr) {
      visited.selected |= visit_archive(*opened, position, diagnostics);
    }
  });
  if (!file.own_reader) {
    blame_if_empty(file.source, diagnostics);
  }
  if (opened->document == nullptr) {
    note_companions(*opened, /*are_used=*/false);
  }
  return visited;
}

bool Walker::build(const OpenedFile& file, std::string_view name, const WalkPosition& position,
                   Diagnostics& diagnostics) {
  if (links_only_) {
    return false;
  }
  const BuildTally tally = build_all(file, name, position, context_, sink_, diagnostics);
  assets_ += tally.assets;
  if (tally.passed_over) {
    passed_over_ = true;
  }
  note_companions(file, tally.assets > 0);
  return tally.selected;
}

void Walker::note_companions(const OpenedFile& file, bool are_used) {
  FilesFound found = file.companions.found();
  const std::scoped_lock lock(mutex_);
  files_read_.insert_range(found.on_disk);
  if (are_used) {
    files_used_.merge(found.on_disk);
    files_used_.merge(found.in_archives);
  }
}

bool Walker::visit_archive(const OpenedFile& file, WalkPosition position, Diagnostics& diagnostics) {
  const LinkContext link{file.companions, diagnostics, position.outline()};
  const std::optional<Subject> subject = position.selected ? file.archive->subject(link) : std::nullopt;
  const std::vector<Member> members =
      subject && !context_.takes_every_member ? subject->others : file.archive->inputs(link);
  add_warnings(diagnostics, position.outer_warnings);
  if (subject) {
    build_subject(file, subject->member, position, diagnostics);
  }
  return !members.empty() && visit_members(file, members, position, diagnostics);
}

void Walker::build_subject(const OpenedFile& archive, const Member& member, WalkPosition position,
                           Diagnostics& diagnostics) {
  const LeasedFile leased(open_member(archive, member), nullptr, archive.source.size() * working_bytes_per_byte,
                          position, context_.opener);
  OpenedFile& file = *leased.opened;
  file.format = archive.format;
  position.outline().set("format", archive.format->name);
  if (file.document != nullptr) {
    build(file, file_stem(archive.source.name()), position, diagnostics);
  } else {
    diagnostics.merge(file.diagnostics, member.name);
  }
}

bool Walker::visit_members(const OpenedFile& archive, const std::vector<Member>& members, const WalkPosition& position,
                           Diagnostics& diagnostics) {
  check_limit(position.member.size(), limits::name_bytes, "bytes in the name of a container");
  abandon_if_past(position.depth + 1, limits::nesting, "containers, one inside another,");
  abandon_if_past(members_ += members.size(), limits::members, "members");
  if (abandoned_) {
    return false;
  }
  MemberPlan plan(archive, members, position.member, position.selected, context_);
  const std::vector<std::string> stems = output_paths(members, folder_for(position.stem));
  const std::span<DumpEntry> entries =
      position.entry != nullptr ? position.entry->add_members(members) : std::span<DumpEntry>();
  struct Outcome {
    Diagnostics diagnostics;
    bool selected;
  };
  std::vector<Outcome> outcomes(members.size());
  parallel_for(members.size(), [&](Index i) {
    const WalkPosition inner{stems[i],
                             join_path(position.member, members[i].name),
                             position.depth + 1,
                             plan.is_selected(i),
                             position.has_memory,
                             position.outer_warnings,
                             entries.empty() ? nullptr : &entries[i]};
    outcomes[i].selected = inner.selected;
    if (inner.entry != nullptr && inner.selected && !position.selected) {
      inner.entry->show_in_full();
    }
    if (!abandoned_ && !plan.role_of(i).owner && (inner.selected || may_hold_selected(members[i])) &&
        sink_.wants(inner.stem)) {
      guarded(outcomes[i].diagnostics, [&] {
        const KnownFile file = plan.take_file(i);
        const Visited visited = visit(file, std::move(plan.role_of(i)), inner, outcomes[i].diagnostics);
        outcomes[i].selected = visited.selected;
        if (visited.format == nullptr && inner.selected) {
          const std::scoped_lock lock(mutex_);
          foreign_members_.emplace_back(file.source.path(), lower_case(file_extension(members[i].name)));
        }
      });
    }
    if (inner.entry != nullptr) {
      inner.entry->finish();
    }
  });
  context_.throw_if_stopped();
  for (const auto& [outcome, member] : std::views::zip(outcomes, members)) {
    if (outcome.selected) {
      diagnostics.merge(outcome.diagnostics, member.name);
    }
  }
  return std::ranges::any_of(outcomes, &Outcome::selected);
}

/// An archive that holds itself would otherwise be walked until each of its branches had met the limit.
void Walker::abandon_if_past(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
  if (const auto within_limit = attempt([&] { check_limit(amount, limit, what); }); !within_limit) {
    const std::scoped_lock lock(mutex_);
    reason_ = within_limit.error();
    abandoned_ = true;
  }
}

void Walker::sum_up(Diagnostics& diagnostics) {
  if (reason_) {
    diagnostics.error(reason_->code(), reason_->what());
  }
  std::map<std::string, std::size_t> foreign_by_extension;
  for (const auto& [path, extension] : foreign_members_) {
    if (!files_used_.contains(path)) {
      ++foreign_by_extension[extension];
    }
  }
  if (!foreign_by_extension.empty()) {
    diagnostics.note(Code::foreign, fmt::format("holds members that ripkit does not convert: {} (extract writes them)",
                                                list_counts(foreign_by_extension)));
  }
  const bool explained = std::ranges::any_of(diagnostics.messages(), [](const Message& message) {
    return message.level == Level::error || message.code == Code::empty;
  });
  if (assets_ == 0 && !passed_over_ && !explained && context_.filter.takes_all()) {
    diagnostics.warn(Code::empty, "holds nothing to convert");
  }
}

}  // namespace ripkit
