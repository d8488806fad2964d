#include "ripkit/load.hpp"

#include <ranges>

#include "base/attempt.hpp"
#include "batch/run/walker.hpp"
#include "files/custom_folder.hpp"
#include "io/file_source.hpp"
#include "io/paths.hpp"

namespace ripkit {
namespace {

class AssetList final : public AssetSink {
 public:
  void take(BuiltAsset& built) override {
    const std::scoped_lock lock(mutex_);
    by_stem_.emplace(built.stem, Loaded{built.member, built.stem, std::move(built.asset)});
  }

  std::vector<Loaded> sorted() {
    return std::views::values(by_stem_) | std::views::as_rvalue | std::ranges::to<std::vector>();
  }

 private:
  std::mutex mutex_;
  std::multimap<std::string, Loaded> by_stem_;
};

std::vector<Loaded> load_from(TreeFile place, FileTree& tree, const Options& options, Diagnostics& diagnostics) {
  KnownFile file{std::move(place)};
  file.forced = forced_format(options.format);
  file.format = identify(file.source, file.forced, /*named=*/true);
  WalkContext context{options, tree};
  AssetList assets;
  if (Walker(context, assets).walk(file, {}, std::string(file.source.name()), diagnostics) == nullptr) {
    fail(Code::foreign, "is in no format that ripkit knows");
  }
  if (const std::optional<std::string> lack = unmatched_nodes(context)) {
    diagnostics.error(Code::usage, *lack);
  }
  return assets.sorted();
}

}  // namespace

Source open_file(const std::filesystem::path& file) {
  const std::u8string text = file.u8string();
  const std::string given = typed_path(std::string(text.begin(), text.end()));
  const std::string path = join_path(real_path(parent_of(given)), last_part_of(given));
  return file_source(path, within(given, [&] { return info_of(path).size; }));
}

std::vector<Loaded> load(const Source& source, const Companions& companions, const Options& options,
                         Diagnostics& diagnostics) {
  std::vector<Loaded> loaded;
  guarded(diagnostics, [&] {
    FileTree tree({});  // where to search is the caller's to decide
    TreeFile file{source};
    file.homes.push_back(custom_folder(companions));
    loaded = load_from(std::move(file), tree, options, diagnostics);
  });
  return loaded;
}

std::vector<Loaded> load(const std::filesystem::path& file, const Options& options, Diagnostics& diagnostics) {
  std::vector<Loaded> loaded;
  guarded(diagnostics, [&] {
    const Source source = open_file(file);
    FileTree tree(options.search);
    loaded = load_from(tree.file_on_disk(source.path(), source.size()), tree, options, diagnostics);
  });
  return loaded;
}

}  // namespace ripkit
