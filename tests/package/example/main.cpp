#include <fstream>
#include <iostream>
#include <ripkit/export.hpp>
#include <ripkit/load.hpp>

// Writes the models in a game file to the current folder, as GLB.
int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: to-glb FILE\n";
    return 2;
  }
  ripkit::Diagnostics diagnostics;
  ripkit::ImageEncoder encoder;
  for (ripkit::Loaded& loaded : ripkit::load(argv[1], ripkit::Options{}, diagnostics)) {
    if (!loaded.asset.scene) {
      continue;
    }
    const std::string stem = std::filesystem::path(loaded.stem).filename().string();
    for (const ripkit::OutputFile& file :
         ripkit::export_scene(std::move(*loaded.asset.scene), ripkit::Target::glb, stem, encoder, diagnostics)) {
      std::ofstream out(file.name, std::ios::binary);
      if (!(out << ripkit::chars_of(file.joined()) << std::flush)) {
        diagnostics.error(ripkit::Code::io, "cannot write " + file.name);
      }
    }
  }

  bool failed = false;
  for (const ripkit::Message& message : diagnostics.messages()) {
    std::cerr << ripkit::name_of(message.level) << ": " << message.text << '\n';
    failed |= message.level == ripkit::Level::error;
  }
  return failed ? 1 : 0;
}
