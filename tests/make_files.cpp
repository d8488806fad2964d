#include <iostream>

#include "builders/collections.hpp"

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool is_workload = words.size() == 3 && words[0] == "workload";
  if (!is_workload && (words.size() != 2 || (words[0] != "samples" && words[0] != "seeds"))) {
    std::cerr << "usage: make-files samples FOLDER | seeds FOLDER | workload FOLDER SIZE\n";
    return 2;
  }
  for (const ripkit::build::Collection& collection : ripkit::build::collections()) {
    ripkit::build::write_files(is_workload             ? collection.workload(std::stoi(words[2]))
                               : words[0] == "samples" ? collection.samples()
                                                       : collection.seeds(),
                               std::filesystem::path(words[1]) / collection.family);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
