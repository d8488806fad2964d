#include "batch/run/dump_stream.hpp"

#include <ranges>

#include "batch/run/dump_text.hpp"

namespace ripkit {

Outline DumpEntry::outline() { return {section_, stream_->style_.verbose}; }

std::span<DumpEntry> DumpEntry::add_members(std::span<const Member> members) {
  std::vector<DumpEntry> entries(members.size());
  for (auto&& [entry, member] : std::views::zip(entries, members)) {
    entry.stream_ = stream_;
    entry.section_.name = member.name;
  }
  const std::scoped_lock lock(stream_->mutex_);
  members_ = std::move(entries);
  described_ = true;
  return members_;
}

void DumpEntry::finish() {
  const std::scoped_lock lock(stream_->mutex_);
  finished_ = true;
  stream_->flush();
}

DumpStream::DumpStream(std::size_t inputs, DumpStyle style, Print print)
    : style_(style), print_(std::move(print)), inputs_(inputs) {
  print_(style_.json ? R"({"schema":1,"inputs":[)" : "");
}

DumpEntry& DumpStream::start(Index input, const std::string& path) {
  inputs_[input].stream_ = this;
  inputs_[input].section_.name = path;
  return inputs_[input];
}

void DumpStream::finish(Index input, const Result& result) {
  const std::scoped_lock lock(mutex_);
  DumpEntry& entry = inputs_[input];
  entry.section_.name = result.path;
  entry.result_ = &result;
  entry.finished_ = true;
  flush();
}

void DumpStream::close() { print_(style_.json ? "\n]}\n" : ""); }

void DumpStream::flush() {
  while (inputs_printed_ < inputs_.size() && print_entry(inputs_[inputs_printed_], 0, inputs_printed_ == 0, false)) {
    ++inputs_printed_;
  }
}

/// Each piece is printed whole before it is marked as printed, so that after a failure the next call goes on rightly.
bool DumpStream::print_entry(DumpEntry& entry, std::size_t depth, bool is_first, bool inside_finished) {
  const bool finished = inside_finished || entry.finished_;
  if (!finished && !entry.described_) {
    return false;
  }
  const bool has_own_children = !entry.section_.children.empty();
  if (!entry.opened_) {
    const Result* result = entry.result_;
    if (style_.json) {
      print_(json_opening(entry.section_, depth == 0, is_first));
    } else if (result == nullptr || result->status != Status::skipped || !result->messages.empty()) {
      print_(text_of_section(entry.section_, depth, !entry.members_.empty()));
    }
    entry.opened_ = true;
  }
  for (std::size_t& next = entry.members_printed_; next < entry.members_.size(); ++next) {
    if (!print_entry(entry.members_[next], depth + 1, next == 0 && !has_own_children, finished)) {
      return false;
    }
  }
  if (!finished) {
    return false;
  }
  print_(style_.json ? json_closing(entry.result_) : text_of_messages(entry.result_));
  entry.section_ = {};
  entry.members_ = std::vector<DumpEntry>();
  return true;
}

}  // namespace ripkit
