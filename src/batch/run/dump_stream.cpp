#include "batch/run/dump_stream.hpp"

#include <ranges>

#include "batch/run/dump_json.hpp"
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
  while (inputs_printed_ < inputs_.size() && print_entry(inputs_[inputs_printed_], nullptr, 0, false)) {
    ++inputs_printed_;
  }
}

/// Each piece is printed whole before it is marked as printed, so that after a failure the next call goes on rightly.
bool DumpStream::print_entry(DumpEntry& entry, DumpEntry* container, std::size_t depth, bool inside_finished) {
  const bool finished = inside_finished || entry.finished_;
  if (!finished && !entry.described_) {
    return false;
  }
  if (!entry.opened_) {
    print_opening(entry, container, depth);
    entry.opened_ = true;
  }
  for (std::size_t& next = entry.members_printed_; next < entry.members_.size(); ++next) {
    if (!print_entry(entry.members_[next], &entry, depth + 1, finished)) {
      return false;
    }
  }
  if (!finished) {
    return false;
  }
  print_closing(entry, depth);
  entry.section_ = {};
  entry.members_ = std::vector<DumpEntry>();
  entry.other_members_ = std::vector<std::string>();
  return true;
}

void DumpStream::print_opening(const DumpEntry& entry, DumpEntry* container, std::size_t depth) {
  const Section& section = entry.section_;
  const bool is_input = container == nullptr;
  if (style_.json) {
    const bool is_first =
        is_input ? inputs_printed_ == 0 : container->members_printed_ == 0 && container->section_.children.empty();
    print_(json_opening(section, is_input, is_first));
    return;
  }
  if (const Result* result = entry.result_;
      result != nullptr && result->status == Status::skipped && result->messages.empty()) {
    return;
  }
  if (style_.verbose || is_input || entry.in_full_) {
    print_(text_of_file(section, depth, style_.verbose ? DumpDetail::everything : DumpDetail::screenful));
  } else if (container->members_printed_ < dump_screenful || !entry.members_.empty() || offers_choices(section)) {
    print_(text_of_file(section, depth, DumpDetail::summary));
  } else {
    container->other_members_.push_back(section.name);
  }
}

void DumpStream::print_closing(const DumpEntry& entry, std::size_t depth) {
  if (style_.json) {
    print_(json_closing(entry.result_));
    return;
  }
  std::string text = text_of_other_members(entry.other_members_, depth + 1);
  if (entry.result_ != nullptr) {
    text += text_of_messages(entry.result_->messages, style_.verbose);
  }
  print_(text);
}

}  // namespace ripkit
