#pragma once

#include "files/folder.hpp"
#include "ripkit/archive.hpp"

namespace ripkit {

/// An archive as a folder of the tree.
class Mount : public std::enable_shared_from_this<Mount> {
 public:
  /// The archive is called `name`, and lies in `holder`.
  static std::shared_ptr<const Mount> of(std::shared_ptr<const Archive> archive, std::string name, FolderPtr holder);

  virtual ~Mount() = default;

  /// The folder inside the archive that holds the member with this untrusted name. "" gives the top.
  FolderPtr folder_of(std::string_view member) const;

  // For the folders inside. Paths have forward slashes, and those of folders are empty or end in one.

  const std::string& name() const { return name_; }
  const FolderPtr& holder() const { return holder_; }
  virtual bool has_folder(const std::string& path) const = 0;
  /// The name of the first folder in `folder` that starts with `prefix`.
  virtual std::optional<std::string> first_folder(const std::string& /*folder*/, std::string_view /*prefix*/) const {
    return std::nullopt;
  }
  virtual std::optional<Source> find(const std::string& path) const = 0;
  virtual std::vector<std::string> file_names(const std::string& folder, std::string_view prefix) const = 0;

 protected:
  Mount(std::string name, FolderPtr holder) : name_(std::move(name)), holder_(std::move(holder)) {}

 private:
  std::string name_;
  FolderPtr holder_;
};

}  // namespace ripkit
