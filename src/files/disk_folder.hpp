#pragma once

#include "files/disk.hpp"
#include "files/folder.hpp"

namespace ripkit {

/// It goes by listings alone, so a name can never be taken for a root, a drive or a device.
FolderPtr disk_folder(std::string real_path, const Disk& disk);

}  // namespace ripkit
