#include "files/custom_folder.hpp"

#include "io/paths.hpp"

namespace ripkit {
namespace {

/// Companions know no absolute paths, so the input's folder is taken to lie this far below a root.
constexpr std::size_t assumed_depth = 64;

/// Companions cannot be asked whether a folder exists, so every one does.
class CustomFolder final : public Folder {
 public:
  /// It lies `climbs` folders above the input's, and from there at `below`.
  CustomFolder(const Companions& companions, std::size_t climbs, std::string below)
      : companions_(companions), climbs_(climbs), below_(std::move(below)) {
    for (std::size_t level = 0; level < assumed_depth; ++level) {
      if (level < climbs) {
        relative_ = join_path(relative_, "..");
      } else {
        path_ += "/*";
      }
    }
    relative_ = join_path(relative_, below_);
    path_ = join_path(path_, below_);
  }

  const std::string& path() const override { return path_; }
  std::string name() const override { return companions_.folder_name(relative_); }

  std::string describe(std::string_view relative) const override {
    return companions_.describe({join_path(relative_, relative)});
  }

  FolderPtr parent() const override {
    const std::size_t climbs = std::min(below_.empty() ? climbs_ + 1 : climbs_, assumed_depth - 1);
    return std::make_shared<const CustomFolder>(companions_, climbs, std::string(parent_of(below_)));
  }

  FolderPtr folder(std::string_view name) const override {
    return std::make_shared<const CustomFolder>(companions_, climbs_, join_path(below_, name));
  }

  std::optional<FolderEntry> file(std::string_view name) const override {
    return companions_.find(name, {relative_}).transform([](const Source& source) { return FolderEntry{source}; });
  }

  std::vector<std::string> file_names(std::string_view prefix) const override {
    return companions_.list_starting_with(relative_, prefix);
  }

 private:
  const Companions& companions_;
  std::size_t climbs_;
  std::string below_;
  std::string relative_;
  std::string path_;
};

}  // namespace

FolderPtr custom_folder(const Companions& companions) {
  return std::make_shared<const CustomFolder>(companions, 0, "");
}

}  // namespace ripkit
