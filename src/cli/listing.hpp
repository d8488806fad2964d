#pragma once

#include "cli/message_kinds.hpp"
#include "cli/screen.hpp"

namespace ripkit::cli {

Color color_of(Status status);

/// The ways in which results and their messages are put into lines.
class Listing {
 public:
  using Results = std::vector<const Result*>;

  explicit Listing(Screen& screen) : screen_(screen) {}

  /// Its status, path and main output, and then each of its messages from `lowest` up.
  void in_full(const Result& result, Level lowest);
  /// The same, with one line for each kind of message, the errors first.
  void by_kind(const Result& result, Level lowest);
  /// Each kind of warning, under the inputs that have it.
  void warnings_across(const Results& results);
  /// One line for each kind of note.
  void notes_across(const Results& results);
  /// One line for each of the first few, with its cause. The warnings that are `allowed` are none.
  void failures_again(const Results& failures, const std::vector<std::string>& allowed);

  /// Whether in_full() would have said more.
  bool has_shortened() const { return has_shortened_; }

 private:
  std::string line_for(const Message& message, const std::string& label) const;
  void write_row(std::string_view label, Color color, std::string_view text);
  void write_heading(const Result& result);
  void write_kind(const MessageKind& kind);
  void write_kinds(const std::vector<MessageKind>& kinds, const std::function<void(const MessageKind&)>& write);

  Screen& screen_;
  bool has_shortened_ = false;
};

}  // namespace ripkit::cli
