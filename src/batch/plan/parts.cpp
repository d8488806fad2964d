#include "batch/plan/parts.hpp"

#include <algorithm>
#include <atomic>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

/// For the files that stay open, with their parts, until their turn comes.
constexpr std::uint64_t retained_bytes = limits::working_memory / 8;
constexpr std::uint64_t bytes_per_opened_file = 4096;

/// `uses` has the parts of each file.
void assign_owners(const std::vector<std::vector<Index>>& uses, std::vector<PartRole>& roles) {
  std::vector<bool> converted(uses.size(), true);
  for (const std::vector<Index>& parts : uses) {
    for (const Index part : parts) {
      converted[part] = std::ranges::contains(uses[part], part);
    }
  }
  const auto claim_parts_of = [&](Index owner) {
    for (std::vector<Index> pending = uses[owner]; !pending.empty();) {
      const Index part = pending.back();
      pending.pop_back();
      if (!converted[part] && !roles[part].owner) {
        roles[part] = {.owner = owner};
        pending.append_range(uses[part]);
      }
    }
  };
  for (Index i = 0; i < uses.size(); ++i) {
    if (converted[i]) {
      claim_parts_of(i);
    }
  }
  // Of files that only use one another, the first is converted.
  for (Index i = 0; i < uses.size(); ++i) {
    if (!converted[i] && !roles[i].owner && !uses[i].empty()) {
      converted[i] = true;
      claim_parts_of(i);
    }
  }
}

std::unique_ptr<OpenedFile> open_if_it_may_have_parts(const PartCandidates& candidates, Index position,
                                                      const FileOpener& opener) {
  if (!can_have_parts(candidates.format_of(position))) {
    return nullptr;
  }
  const KnownFile file = candidates.file_of(position);
  return file.may_have_parts() ? opener.open(file) : nullptr;
}

/// The textures of a model that `--only images` leaves out have to be converted on their own.
bool stands_for_its_parts(const Document& document, const Options& options) {
  Diagnostics unheard;
  return options.only != AssetKind::images || !document.build({BuildOptions(options), {}, unheard, {}}).scene;
}

}  // namespace

std::vector<PartRole> find_parts(const PartCandidates& candidates, const FileOpener& opener) {
  std::vector<PartRole> roles(candidates.size());
  std::vector<std::vector<Index>> uses(candidates.size());
  std::atomic<std::uint64_t> retained = 0;
  parallel_for(candidates.size(), [&](Index i) {
    Diagnostics reported_when_converted;
    guarded(reported_when_converted, [&] {
      std::unique_ptr<OpenedFile> file = open_if_it_may_have_parts(candidates, i, opener);
      if (file == nullptr || file->document == nullptr) {
        return;
      }
      std::vector<Index> positions;
      for (const Source& part : file->document->parts()) {
        roles[i].part_bytes += part.size();
        if (const std::optional<Index> position = candidates.position_of(part)) {
          positions.push_back(*position);
        }
      }
      if (!positions.empty() && stands_for_its_parts(*file->document, opener.options)) {
        uses[i] = std::move(positions);
      }
      if ((retained += file->source.size() + roles[i].part_bytes + bytes_per_opened_file) <= retained_bytes) {
        roles[i].opened = std::move(file);
      }
    });
  });
  assign_owners(uses, roles);
  return roles;
}

}  // namespace ripkit
