#include <iostream>

#include "base/names.hpp"
#include "builders/collections.hpp"
#include "fuzz/case.hpp"
#include "fuzz/edits.hpp"
#include "fuzz/exercise.hpp"
#include "ripkit/load.hpp"
#include "ripkit/text.hpp"

namespace {

using namespace ripkit;

/// Larger files slow a fuzzer down by more than they teach it.
constexpr std::size_t most_found_bytes = 24 * 1024;

void write_seeds(const std::vector<fuzz::Seed>& seeds, const std::filesystem::path& out) {
  for (const fuzz::Seed& seed : seeds) {
    // Most of a run's time goes into the exporters, so each parser is also fuzzed without them.
    for (const std::string& switches : {seed.content.switches, std::string("lq")}) {
      const std::string bytes = fuzz::Case{switches, seed.content.input, seed.content.files}.packed();
      build::write_files({{std::to_string(std::hash<std::string>{}(bytes)), build::buffer_of(bytes)}},
                         out / seed.format);
    }
  }
}

void unpack(const std::string& file, const std::string& out) {
  const fuzz::Case content = fuzz::Case::unpack(chars_of(open_file(file).read().bytes()));
  for (const auto& [path, bytes] : content.files) {
    std::string safe_path;
    for (const std::filesystem::path& step : std::filesystem::path(path)) {
      safe_path += "/" + legal_name(step.string());
    }
    build::write_files({{"." + safe_path, bytes}}, out);
  }
  std::cout << "input: " << printable(content.input) << "\nswitches: " << printable(content.switches) << '\n';
}

/// For builds without libFuzzer. The last name that is printed is the case that failed.
void replay(const std::string& format, const std::string& folder) {
  for (const auto& [name, bytes] : fuzz::read_tree(folder)) {
    std::cerr << name << '\n';
    fuzz::exercise(fuzz::Case::unpack(chars_of(bytes)), format);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "unpack") {
    unpack(words[1], words[2]);
  } else if (words.size() == 3 && words[0] == "replay") {
    replay(words[1], words[2]);
  } else if (words.size() >= 2 && words[0] == "seed") {
    write_seeds(fuzz::built_seeds(), words[1]);
    write_seeds(fuzz::edit_seeds(), words[1]);
    for (const std::string& folder : std::span(words).subspan(2)) {
      write_seeds(fuzz::seeds_in(fuzz::read_tree(folder), most_found_bytes), words[1]);
    }
  } else {
    std::cerr << "usage: fuzz-cases seed OUT [FOLDER...] | unpack CASE OUT | replay FORMAT FOLDER\n";
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
