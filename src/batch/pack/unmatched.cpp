#include "batch/pack/unmatched.hpp"

#include <algorithm>
#include <ranges>

#include "base/attempt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/pack/edit_finder.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

/// In lower case: `a/b/c`, `b/c` and `c`.
std::vector<std::string> endings_of(std::string_view path) {
  std::vector<std::string> endings{lower_case(path)};
  while (endings.back().contains('/')) {
    endings.push_back(endings.back().substr(endings.back().find('/') + 1));
  }
  return endings;
}

/// Has no file, and remembers each name that is asked for.
class KnownNames final : public EditLookup {
 public:
  bool has_any_for(const std::string& /*stem*/) const override { return true; }

  std::optional<Source> find(const std::string& name) override {
    const std::scoped_lock lock(mutex_);
    by_folder_[std::string(parent_of(name))].emplace_back(last_part_of(name));
    for (const std::string& ending : endings_of(name)) {
      // The first by name, so that the threads do not choose.
      std::string& path = by_ending_.try_emplace(ending, name).first->second;
      path = std::min(path, name);
    }
    return std::nullopt;
  }

  /// Once all names have been asked for.
  void sort() {
    for (auto& [folder, names] : by_folder_) {
      // Of two names that are as near, that which `convert` writes by default is the likelier.
      std::ranges::sort(names, {}, [](const std::string& name) {
        return std::pair<bool, std::string_view>(!name.ends_with(".png") && !name.ends_with(".glb"), name);
      });
      folders_.push_back(folder);
    }
  }

  /// The name that is `path` with more or fewer folders in front, as another --root or --from would make it.
  std::optional<std::string> shifted(const std::string& path) const {
    const std::vector<std::string> endings = endings_of(path);
    for (const std::string& ending : endings) {
      const auto known = by_ending_.find(ending);
      if (known != by_ending_.end() && (ending == endings.front() || ending == lower_case(known->second)) &&
          !equal_ignoring_case(known->second, path)) {
        return known->second;
      }
    }
    return std::nullopt;
  }

  /// The same file in another folder, or else the nearest name in the nearest folder.
  std::optional<std::string> nearest_to(const std::string& path) const {
    const auto moved = by_ending_.find(lower_case(last_part_of(path)));
    if (moved != by_ending_.end() && !by_folder_.contains(std::string(parent_of(path)))) {
      return moved->second;
    }
    return nearest(parent_of(path), folders_, limits::name_bytes).transform([&](std::string_view folder) {
      const std::vector<std::string>& names = by_folder_.at(std::string(folder));
      const auto typo = nearest(last_part_of(path), names, moved != by_ending_.end() ? 1 : limits::name_bytes);
      return typo ? join_path(folder, *typo) : moved->second;
    });
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> by_folder_;
  std::map<std::string, std::string> by_ending_;
  std::vector<std::string> folders_;
};

}  // namespace

Diagnostics warnings_for_unmatched(const std::vector<std::string>& unmatched, Run& run, Spool& spool) {
  // The search for edits opens only the files that have any, so it has not met most names.
  KnownNames names;
  parallel_for(run.plan.inputs().size(), [&](Index i) {
    Diagnostics told_by_convert;
    EditFinder finder(names, 1, spool);
    guarded(told_by_convert, [&] {
      Walker(run.context, finder).walk(run.plan.file_of(i), {}, run.plan.inputs()[i].stem(), told_by_convert);
    });
  });
  names.sort();
  // Each search goes through all the names of a folder.
  constexpr std::size_t most_searches = 500;
  const std::string_view among = run.context.filter.takes_all() ? "the originals" : "what --select takes";
  // The shifted come first, because they explain the others.
  Diagnostics warnings;
  Diagnostics others;
  for (const std::string& name : unmatched) {
    const std::string text = fmt::format("{} matches nothing in {}", name, among);
    if (const std::optional<std::string> meant = names.shifted(name)) {
      warnings.warn(
          Code::unmatched,
          fmt::format("{}; the nearest is {}, so check --root, and that --from is the -o of convert", text, *meant),
          name);
      continue;
    }
    const std::optional<std::string> near =
        others.messages().size() < most_searches ? names.nearest_to(name) : std::nullopt;
    others.warn(Code::unmatched, near ? fmt::format("{}; the nearest is {}", text, *near) : text, name);
  }
  warnings.merge(others);
  return warnings;
}

}  // namespace ripkit
