#pragma once

#include "ripkit/batch.hpp"

namespace ripkit::cli {

/// A message, and the input that it is about.
struct Occurrence {
  const Result* input;
  const Message* message;
};

/// Messages of one level and code that differ only in their subjects, numbers, file names and paths.
struct MessageKind {
  std::vector<Occurrence> occurrences;

  const Message& first() const { return *occurrences.front().message; }
  /// Each once.
  std::vector<const Result*> inputs() const;
  /// Those of the other messages, each once.
  std::vector<std::string_view> other_subjects() const;
  bool is_one_text() const;
  /// The text, with "..." wherever the messages differ.
  std::string shared_text() const;
};

/// In the order of their first occurrences. The messages of one input must stand together.
std::vector<MessageKind> kinds_of(const std::vector<Occurrence>& occurrences);

}  // namespace ripkit::cli
