#include "builders/collections.hpp"

#include <fstream>

#include "builders/ea/car_collection.hpp"
#include "builders/ea/collection.hpp"
#include "builders/juiced/collection.hpp"
#include "builders/ubisoft/collection.hpp"
#include "builders/vdrift/collection.hpp"
#include "builders/zelda/collection.hpp"
#include "io/paths.hpp"

namespace ripkit::build {

std::vector<Collection> collections() {
  return {ea::collection(),     zelda::collection(),  ubisoft::collection(),
          juiced::collection(), vdrift::collection(), ea::car_collection()};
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
