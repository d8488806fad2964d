// What a program that links the library pays to turn one input into GLB and PNG files in memory.
#include <iostream>

#include "ripkit/export.hpp"
#include "ripkit/load.hpp"

int main(int argc, char** argv) {
  ripkit::Diagnostics diagnostics;
  ripkit::ImageEncoder encoder;
  std::uint64_t bytes = 0;
  for (ripkit::Loaded& item : ripkit::load(argc > 1 ? argv[1] : "", {}, diagnostics)) {
    if (item.asset.scene) {
      bytes +=
          export_scene(std::move(*item.asset.scene), ripkit::Target::glb, "model", encoder, diagnostics).back().size();
    }
    for (const ripkit::Image& image : item.asset.image ? std::vector{*item.asset.image} : item.asset.images) {
      bytes += encoder.encode(image, true).bytes.size();
    }
  }
  std::cout << bytes << " bytes\n";
  return bytes > 0 ? 0 : 1;
}
