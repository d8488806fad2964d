#pragma once

#include "files/folder.hpp"

namespace ripkit {

/// The input's folder in a library caller's own Companions, which must outlive it.
FolderPtr custom_folder(const Companions& companions);

}  // namespace ripkit
