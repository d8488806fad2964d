#include "ripkit/load.hpp"

#include <algorithm>
#include <ranges>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batch/plan.hpp"
#include "batch/walk.hpp"
#include "io/files.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {

Source open_file(const std::filesystem::path& file) {
  const std::u8string text = file.u8string();
  const std::string given = typed_path(std::string(text.begin(), text.end()));
  const std::string path = join_path(real_path(parent_of(given)), last_part_of(given));
  return file_source(path, within(given, [&] { return info_of(path).size; }));
}

std::vector<Loaded> load(const Source& source, const Companions& companions, const Options& options,
                         Diagnostics& diagnostics) {
  std::mutex mutex;
  std::multimap<std::string, Loaded> by_stem;
  guarded(diagnostics, [&] {
    Shared shared{options};
    Walker walker(shared, companions, [&](Found& found) {
      const std::scoped_lock lock(mutex);
      by_stem.emplace(found.stem, Loaded{found.member, found.stem, std::move(found.asset)});
    });
    const Format* format = identify_input(source, options);
    if (format == nullptr || walker.walk(source, *format, std::string(source.name()), diagnostics) == nullptr) {
      fail(Code::foreign, "is in no format that ripkit knows");
    }
  });
  return std::views::values(by_stem) | std::views::as_rvalue | std::ranges::to<std::vector>();
}

std::vector<Loaded> load(const std::filesystem::path& file, const Options& options, Diagnostics& diagnostics) {
  std::vector<Loaded> loaded;
  guarded(diagnostics, [&] {
    const Source source = open_file(file);
    Disk disk{search_folders(options)};
    loaded = load(source, DiskCompanions(source.path(), disk), options, diagnostics);
  });
  return loaded;
}

}  // namespace ripkit
