#pragma once

#include "files/folder.hpp"
#include "io/folders.hpp"

namespace ripkit {

/// It goes by listings alone, so a name can never be taken for a root, a drive or a device.
FolderPtr disk_folder(std::string real_path, FolderCache& listings);

}  // namespace ripkit
