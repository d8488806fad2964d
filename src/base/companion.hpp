#pragma once

#include <optional>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "ripkit/source.hpp"

// A companion that is missing or damaged must not cost the rest of an input.
namespace ripkit {

/// The result of looking for a companion. Link makes it, and only a build that needs the file says that it is missing.
class Link {
 public:
  Link(const Companions& companions, std::string_view name, const SearchPath& folders);
  /// For a search of a format's own. `places` says where that looked, and is needed only if it found nothing.
  Link(std::string_view name, std::optional<Source> file, std::string places)
      : name_(name), file_(std::move(file)), places_(std::move(places)) {}

  const std::string& name() const { return name_; }
  const std::optional<Source>& file() const { return file_; }
  /// The same, with a warning if it was not found.
  const std::optional<Source>& file_or_warn(Diagnostics& diagnostics) const;

 private:
  std::string name_;
  std::optional<Source> file_;
  std::string places_;
};

/// try_piece() for the `work` of reading a companion.
void try_companion(const Source& file, Diagnostics& diagnostics, const std::function<void()>& work, Level level);

/// Runs `read`, which is given Diagnostics whose messages will carry the name of `file`. If that throws, a message at
/// `level` says that the file is left out, and why.
template <typename Read>
auto read_companion(const Source& file, Diagnostics& diagnostics, const Read& read, Level level = Level::warning) {
  Diagnostics own;
  std::optional<decltype(read(own))> result;
  try_companion(file, diagnostics, [&] { result.emplace(read(own)); }, level);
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

/// A companion whose records are read when they are first needed, and then kept for later builds. Thread-safe.
template <typename Records>
class Linked {
 public:
  using Read = std::function<Records(const Source&, Diagnostics&)>;

  Linked(const Link& link, Read read, Level level = Level::warning)
      : file_(link.file()), outcome_([link, read = std::move(read), level] {
          Outcome outcome;
          if (const std::optional<Source>& file = link.file_or_warn(outcome.messages)) {
            const auto read_file = [&](Diagnostics& own) { return read(*file, own); };
            outcome.records = read_companion(*file, outcome.messages, read_file, level);
          }
          return outcome;
        }) {}

  const std::optional<Source>& file() const { return file_; }

  /// Null if the file is missing or damaged. For link, which leaves the messages to the builds that need the file.
  const Records* peek() const { return outcome_->records ? &*outcome_->records : nullptr; }

  /// The same, with the messages of finding and reading it.
  const Records* get(Diagnostics& diagnostics) const {
    diagnostics.merge(outcome_->messages);
    return peek();
  }

 private:
  struct Outcome {
    std::optional<Records> records;
    Diagnostics messages;
  };

  std::optional<Source> file_;
  Lazy<Outcome> outcome_;
};

}  // namespace ripkit
