#pragma once

#include <filesystem>

#include "builders/writer.hpp"

namespace ripkit::build {

/// The files that our builders make for one family of formats.
struct Collection {
  std::string_view family;
  /// What samples/FAMILY holds.
  Files (*samples)();
  /// For the benchmark: one large input that grows in proportion to `size`. At 1 it takes some 20 ms to convert.
  Files (*workload)(int size);
  /// For fuzzing: tiny files that between them reach every version, container and codec.
  Files (*seeds)();
};

std::vector<Collection> collections();

void write_files(const Files& files, const std::filesystem::path& folder);

}  // namespace ripkit::build
