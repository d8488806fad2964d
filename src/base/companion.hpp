#pragma once

#include <optional>

#include "base/fail.hpp"
#include "ripkit/source.hpp"

// A damaged companion must not cost the rest of an input.
namespace ripkit {

/// Runs `work`. If that throws, a message at `level` says that `name` is left out, and why.
template <typename Work>
void try_companion(std::string_view name, Diagnostics& diagnostics, const Work& work, Level level = Level::warning) {
  try {
    work();
  } catch (const Error& error) {
    diagnostics.add({level, Code::bad_companion, fmt::format("{} is left out: {}", name, error.what())});
  }
}

/// The same for a `read` with a result. It is given Diagnostics whose messages will carry the name of `file`.
template <typename Read>
auto read_companion(const Source& file, Diagnostics& diagnostics, const Read& read, Level level = Level::warning) {
  Diagnostics own;
  std::optional<decltype(read(own))> result;
  const auto work = [&] { result = read(own); };
  try_companion(file.name(), diagnostics, work, level);
  diagnostics.merge(own, file.name());
  return result;
}

}  // namespace ripkit
