#pragma once

#include "builders/writer.hpp"
#include "ripkit/options.hpp"

namespace ripkit::fuzz {

/// One input with its companions and options, as the single run of bytes that a fuzzer mutates: a line of switches,
/// then each file after a line `-- PATH --`, the input first.
struct Case {
  /// One letter each: `d` describes as `dump --verbose` does, `q` stops before any export or edit, and options() has
  /// the rest.
  std::string switches;
  std::string input;
  build::Files files;

  /// Takes any bytes.
  static Case unpack(std::string_view bytes);
  std::string packed() const;

  bool has(char letter) const { return switches.find(letter) != std::string::npos; }
  Options options() const;
};

struct Seed {
  std::string_view format;
  Case content;
};

/// A seed for each file of `tree` that ripkit knows, with the companions that it asks for, within `most_bytes`.
std::vector<Seed> seeds_in(const build::Files& tree, std::size_t most_bytes);

/// The seeds that our builders make.
std::vector<Seed> built_seeds();

build::Files read_tree(const std::string& folder);

}  // namespace ripkit::fuzz
