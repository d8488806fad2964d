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

/// Has no file, and remembers each name that is asked for.
class KnownNames final : public EditLookup {
 public:
  bool has_any_for(const std::string& /*stem*/) const override { return true; }

  std::optional<Source> find(const std::string& name) override {
    const std::scoped_lock lock(mutex_);
    by_folder_[std::string(parent_of(name))].emplace_back(last_part_of(name));
    // The first by name, so that the threads do not choose.
    std::string& path = by_file_name_.try_emplace(lower_case(last_part_of(name)), name).first->second;
    path = std::min(path, name);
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

  /// The same file in another folder, or else the nearest name in the nearest folder.
  std::optional<std::string> nearest_to(const std::string& path) const {
    if (const auto moved = by_file_name_.find(lower_case(last_part_of(path)));
        moved != by_file_name_.end() && !by_folder_.contains(std::string(parent_of(path)))) {
      return moved->second;
    }
    return nearest(parent_of(path), folders_, limits::name_bytes).transform([&](std::string_view folder) {
      const std::vector<std::string>& names = by_folder_.at(std::string(folder));
      const auto moved = by_file_name_.find(lower_case(last_part_of(path)));
      const auto typo = nearest(last_part_of(path), names, moved != by_file_name_.end() ? 1 : limits::name_bytes);
      return typo ? join_path(folder, *typo) : moved->second;
    });
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> by_folder_;
  std::map<std::string, std::string> by_file_name_;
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
  Diagnostics warnings;
  for (const std::string& name : unmatched) {
    const std::optional<std::string> near =
        warnings.messages().size() < most_searches ? names.nearest_to(name) : std::nullopt;
    warnings.warn(Code::unmatched,
                  fmt::format("{} matches nothing in the originals{}", name, near ? "; the nearest is " + *near : ""),
                  name);
  }
  return warnings;
}

}  // namespace ripkit
