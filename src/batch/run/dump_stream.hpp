#pragma once

#include <mutex>

#include "ripkit/batch.hpp"

namespace ripkit {

class DumpStream;

/// What `dump` shows of one input or member. One thread fills it.
class DumpEntry {
 public:
  /// Valid until add_members() or finish().
  Outline outline();
  /// Gives an entry for each. This one's own description is then complete.
  std::span<DumpEntry> add_members(std::span<const Member> members);
  /// A member gets only a summary, unless it was asked for by name. Call it before add_members() and finish().
  void show_in_full() { in_full_ = true; }
  void finish();

 private:
  friend DumpStream;

  DumpStream* stream_ = nullptr;
  Section section_;
  std::vector<DumpEntry> members_;
  /// Set for an input once it is done.
  const Result* result_ = nullptr;
  std::size_t members_printed_ = 0;
  /// Those past a screenful, which are only named, after the others.
  std::vector<std::string> other_members_;
  bool in_full_ = false;
  bool described_ = false;
  bool finished_ = false;
  bool opened_ = false;
};

/// Prints entries in order, each as soon as those before it are printed, and frees them. Thread-safe.
class DumpStream {
 public:
  using Print = std::function<void(std::string_view)>;

  DumpStream(std::size_t inputs, DumpStyle style, Print print);

  DumpEntry& start(Index input, const std::string& path);
  /// `result` must outlive the stream.
  void finish(Index input, const Result& result);
  void close();

 private:
  friend DumpEntry;

  void flush();
  /// False if it has to wait for more. Nothing inside an entry that is finished is waited for.
  bool print_entry(DumpEntry& entry, DumpEntry* container, std::size_t depth, bool inside_finished);
  void print_opening(const DumpEntry& entry, DumpEntry* container, std::size_t depth);
  void print_closing(const DumpEntry& entry, std::size_t depth);

  DumpStyle style_;
  Print print_;
  std::mutex mutex_;
  std::vector<DumpEntry> inputs_;
  std::size_t inputs_printed_ = 0;
};

}  // namespace ripkit
