#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "ripkit/text.hpp"

namespace ripkit::cli {
namespace {

/// Parts, foreign files and files without edits are only counted, unless they have a message.
bool is_worth_a_line(const Result& result) {
  return result.messages.empty() ? result.status == Status::ok || result.status == Status::kept
                                 : !std::ranges::contains(result.messages, Code::interrupted, &Message::code);
}

/// The page of previews, if this run has written it.
std::optional<std::string> page_of(const Summary& summary, const Request& request) {
  const Batch& batch = request.batch;
  const bool has_drawn = (request.command == Command::preview || batch.preview) && !batch.dry_run &&
                         summary.errors.empty() && summary.files_written + summary.files_kept > 0;
  const bool has_slash = batch.output.ends_with('/') || batch.output.ends_with('\\');
  const std::string page = batch.output + (has_slash ? "" : "/") + "index.html";
  std::error_code ignored;
  return has_drawn && std::filesystem::exists(std::u8string(page.begin(), page.end()), ignored) ? std::optional(page)
                                                                                                : std::nullopt;
}

}  // namespace

void Progress::show(const Result& result, std::size_t done, std::size_t total) {
  if (is_worth_a_line(result)) {
    if (result.status == Status::failed) {
      show_failure(result, total == 1);
    } else if (request_.verbose && !request_.quiet) {
      listing_.in_full(result, Level::note);
    }
  }
  if (!request_.quiet) {
    screen_.draw_bar(done, total);
  }
}

void Progress::show_failure(const Result& result, bool is_alone) {
  const std::size_t start = screen_.rows_written();
  if (request_.verbose) {
    listing_.in_full(result, Level::note);
  } else {
    listing_.by_kind(result, is_alone && !request_.quiet ? Level::note : Level::warning);
  }
  end_of_failures_ = end_of_failures_.value_or(start) + (screen_.rows_written() - start);
}

void Progress::sum_up(const Summary& summary) {
  if (!request_.quiet) {
    if (!request_.verbose) {
      list_results(summary);
    }
    if (listing_.has_shortened()) {
      screen_.write_line(screen_.paint("--verbose lists every input and message", Color::faint));
    }
    repeat_failures(summary);
    screen_.write_line(counts_of(summary));
    screen_.write_line(files_of(summary));
    if (const std::optional<std::string> page = page_of(summary, request_)) {
      screen_.write_line("the gallery is " + screen_.paint(printable(*page), Color::bold));
    }
  }
  if (summary.files_moved_aside > 0) {
    screen_.write_line(fmt::format("{} that differed moved to {}", counted(summary.files_moved_aside, "file"),
                                   printable(summary.moved_to)));
  }
}

void Progress::list_results(const Summary& summary) {
  constexpr std::size_t most_listed = 10;
  Listing::Results all;
  Listing::Results not_shown;
  for (const Result& result : summary.results) {
    if (is_worth_a_line(result)) {
      all.push_back(&result);
      if (result.status != Status::failed) {
        not_shown.push_back(&result);
      }
    }
  }
  if (all.size() == 1 && not_shown.size() == 1) {
    listing_.by_kind(*all.front(), Level::note);
    return;
  }
  if (not_shown.size() > most_listed) {
    listing_.warnings_across(not_shown);
  } else {
    for (const Result* result : not_shown) {
      listing_.by_kind(*result, Level::warning);
    }
  }
  // An input that failed alone has had its notes.
  if (summary.results.size() > 1) {
    listing_.notes_across(all);
  }
}

void Progress::repeat_failures(const Summary& summary) {
  constexpr std::size_t rows_in_sight = 10;
  if (!end_of_failures_ || screen_.rows_written() - *end_of_failures_ <= rows_in_sight) {
    return;
  }
  Listing::Results failures;
  for (const Result& result : summary.results) {
    if (result.status == Status::failed && is_worth_a_line(result)) {
      failures.push_back(&result);
    }
  }
  listing_.failures_again(failures, request_.batch.allowed);
}

std::string Progress::counts_of(const Summary& summary) const {
  std::string text;
  const auto add = [&](Status status, std::string_view words) {
    if (const std::size_t count = summary.count(status); count > 0) {
      text += (text.empty() ? "" : ", ") + screen_.paint(fmt::format("{} {}", count, words), color_of(status));
    }
  };
  add(Status::ok, "ok");
  add(Status::kept, "kept");
  add(Status::unchanged, "unchanged");
  add(Status::warning, "with warnings");
  add(Status::failed, "failed");
  add(Status::part, "used as parts");
  add(Status::skipped, fmt::format("skipped ({})", printable(list_counts(summary.skipped_by_extension()))));
  return text.empty() ? "0 inputs" : text;
}

std::string Progress::files_of(const Summary& summary) const {
  const Batch& batch = request_.batch;
  const bool has_files = summary.files_written + summary.files_kept > 0;
  if (request_.command == Command::pack && !has_files && summary.succeeded()) {
    // A warning may be about an edit that has found no original, or has changed nothing.
    return fmt::format("{} in {}, so no file is written",
                       summary.count(Status::warning) > 0 ? "no usable edit was found" : "nothing was edited",
                       printable(request_.edited));
  }
  std::string text = counted(summary.files_written, "file") + (batch.dry_run ? " would be written" : " written");
  if (has_files) {
    text += " to " + screen_.paint(batch.output == "-" ? "standard output" : printable(batch.output), Color::bold);
  }
  if (summary.files_kept > 0) {
    text += fmt::format(", {} already there", summary.files_kept);
  }
  return fmt::format("{}, in {:.2f} s", text, std::chrono::duration<double>(Clock::now() - start_).count());
}

}  // namespace ripkit::cli
