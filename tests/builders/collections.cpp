#include "builders/collections.hpp"

#include <fstream>

#include "builders/fsh/fsh.hpp"
#include "builders/juiced/collection.hpp"
#include "builders/oot/collection.hpp"
#include "builders/vdrift/files.hpp"
#include "builders/xbg/files.hpp"
#include "io/paths.hpp"

namespace ripkit::build {

std::vector<Collection> collections() {
  return {
      // EA
      fsh::collection(),

      // Ocarina of Time
      oot::collection(),

      // Ubisoft
      xbg::collection(),

      // Juiced
      juiced::collection(),

      // VDrift
      vdrift::collection(),
  };
}

void write_files(const Files& files, const std::filesystem::path& folder) {
  for (const auto& [name, bytes] : files) {
    const fs::path path = folder / native(name);
    fs::create_directories(path.parent_path());
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path, std::ios::binary);
    file << chars_of(bytes);
    file.close();
  }
}

}  // namespace ripkit::build
