#pragma once

#include <optional>

#include "base/fail.hpp"
#include "base/parallel.hpp"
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

/// The same for many files, in parallel. `read` is given the position in `files` first. Messages keep that order.
template <typename Read>
auto read_companions(const std::vector<Source>& files, Diagnostics& diagnostics, const Read& read,
                     Level level = Level::warning) {
  constexpr std::size_t bytes_worth_a_thread = 64 * 1024;
  std::vector<std::optional<decltype(read(0, diagnostics))>> results(files.size());
  std::vector<Diagnostics> messages(files.size());
  parallel_in_batches(
      files.size(), bytes_worth_a_thread, [&](std::size_t i) { return files[i].size(); },
      [&](std::size_t i) {
        const auto read_one = [&](Diagnostics& own) { return read(i, own); };
        results[i] = read_companion(files[i], messages[i], read_one, level);
      });
  for (const Diagnostics& own : messages) {
    diagnostics.merge(own);
  }
  return results;
}

}  // namespace ripkit
