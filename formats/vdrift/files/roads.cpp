#include "vdrift/files/roads.hpp"

#include "vdrift/files/words.hpp"

namespace ripkit::vdrift {

std::vector<Road> read_roads(std::string_view text) {
  Words words(text);
  std::vector<Road> roads;
  for (std::int64_t left = words.count("the number of roads"); left > 0; --left) {
    const std::int64_t patch_count = words.count("the number of patches");
    for (Road& road = roads.emplace_back(); std::ssize(road) < patch_count;) {
      for (auto& row : road.emplace_back()) {
        for (glm::vec3& point : row) {
          point = {words.number("a coordinate"), words.number("a coordinate"), words.number("a coordinate")};
        }
      }
    }
  }
  if (!words.at_end()) {
    words.word("");
    words.reject(Code::malformed, "expected the end of the file after the last road");
  }
  return roads;
}

}  // namespace ripkit::vdrift
