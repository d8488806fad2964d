// A program that uses the system's stb and tinygltf beside ripkit, whose own copies are built with less.
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <tiny_gltf.h>

#include <array>
#include <print>
#include <ripkit/export.hpp>
#include <ripkit/load.hpp>

int main(int /*argc*/, char** argv) {
  const std::array<stbi_uc, 3> pixel{255, 0, 128};
  std::string bmp;
  const auto append = [](void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<char*>(bytes), size);
  };
  stbi_write_bmp_to_func(append, &bmp, 1, 1, 3, pixel.data());
  int side = 0;
  if (stbi_uc* read = stbi_load_from_memory(ripkit::bytes_of(bmp).data(), bmp.size(), &side, &side, nullptr, 3)) {
    std::println("BMP: {} {} {}", read[0], read[1], read[2]);
    stbi_image_free(read);
  }

  ripkit::Diagnostics diagnostics;
  ripkit::ImageEncoder encoder;
  ripkit::Scene car = *ripkit::load(argv[1], {}, diagnostics).at(0).asset.scene;
  const ripkit::Buffer glb = export_scene(std::move(car), ripkit::Target::glb, "car", encoder, diagnostics)[0].joined();
  tinygltf::Model model;
  std::string fault;
  if (tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &fault, &fault, glb.data(), glb.size()) &&
      !model.images.at(0).image.empty()) {
    std::println("glTF: made by {}", model.asset.generator);
  }
}
