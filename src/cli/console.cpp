#include "cli/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include "cli/process.hpp"
#include "ripkit/text.hpp"

namespace ripkit::cli {
namespace {

[[noreturn]] void fail_output() {
  throw Error(Code::io, "cannot write to standard output: " + std::generic_category().message(errno));
}

std::string outputs_of(const Result& result) {
  if (result.outputs.empty()) {
    return {};
  }
  // A model comes before its side files, and a picture before its preview.
  const auto rank = [](const std::string& path) {
    const auto is_its_kind = [&](Target kind) { return path.ends_with(extension_of(kind)); };
    return std::tuple(std::ranges::none_of(std::array{Target::glb, Target::gltf, Target::obj}, is_its_kind),
                      path.contains("/previews/"), path.size());
  };
  const auto shown = std::ranges::min_element(result.outputs, {}, rank);
  const std::size_t others = result.outputs.size() - 1;
  return " -> " + printable(*shown) + (others == 0 ? "" : fmt::format(" and {} more", others));
}

std::string lines_for(const Result& result) {
  std::string text = fmt::format("{:<7} {}{}\n", name_of(result.status), printable(result.path), outputs_of(result));
  for (const Message& message : result.messages) {
    text += fmt::format("        {}: {}", name_of(message.level), printable(message.text));
    text += message.level == Level::warning ? fmt::format(" [{}]\n", name_of(message.code)) : "\n";
  }
  return text;
}

std::string bar(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 30;
  return fmt::format("[{:<{}}] {}/{}", std::string(done * width / total, '#'), width, done, total);
}

std::string counts_of(const Summary& summary) {
  std::string text = fmt::format("{} ok", summary.count(Status::ok));
  const auto add = [&](Status status, std::string_view words) {
    if (const std::size_t count = summary.count(status); count > 0) {
      text += fmt::format(", {} {}", count, words);
    }
  };
  add(Status::kept, "kept");
  add(Status::unchanged, "unchanged");
  add(Status::warning, "with warnings");
  add(Status::failed, "failed");
  add(Status::part, "used as parts");
  add(Status::skipped, fmt::format("skipped ({})", printable(list_counts(summary.skipped_by_extension()))));
  return text;
}

}  // namespace

void print(std::string_view text) {
  if (!write_text(stdout, text)) {
    fail_output();
  }
}

void flush_output() {
  if (std::fflush(stdout) != 0) {
    fail_output();
  }
}

void say(std::string_view text) {
  // A batch goes on when nobody listens.
  write_text(stderr, text);
}

void wait_for_enter() {
  say("Press Enter to close this window.\n");
  static_cast<void>(std::getchar());
}

Progress::Progress(bool quiet) : quiet_(quiet), on_terminal_(!quiet && messages_go_to_terminal()) {}

void Progress::show(const Result& result, std::size_t done, std::size_t total) {
  const bool interrupted = std::ranges::contains(result.messages, Code::interrupted, &Message::code);
  const bool has_outputs = result.status == Status::ok || result.status == Status::kept;
  const bool routine = result.messages.empty() && (!has_outputs || (on_terminal_ && total > 1));
  std::string text;
  if (!interrupted && (quiet_ ? result.status == Status::failed : !routine)) {
    text = std::exchange(wipe_, "") + lines_for(result);
  }
  if (on_terminal_ && (!text.empty() || Clock::now() - last_drawn_ > std::chrono::milliseconds(50))) {
    const std::string drawn = bar(done, total);
    text += "\r" + drawn;
    wipe_ = "\r" + std::string(drawn.size(), ' ') + "\r";
    last_drawn_ = Clock::now();
  }
  say(text);
}

void Progress::sum_up(const Summary& summary, const Batch& batch) {
  std::string text = std::exchange(wipe_, "");
  if (!quiet_) {
    text += fmt::format("{}\n{} {}", counts_of(summary), counted(summary.files_written, "file"),
                        batch.dry_run ? "would be written" : "written");
    text += summary.files_kept > 0 ? fmt::format(", {} already there", summary.files_kept) : "";
    text += fmt::format(", in {:.2f} s\n", std::chrono::duration<double>(Clock::now() - start_).count());
  }
  if (summary.files_moved_aside > 0) {
    text += fmt::format("{} that differed moved to {}\n", counted(summary.files_moved_aside, "file"),
                        printable(summary.moved_to));
  }
  say(text);
}

}  // namespace ripkit::cli
