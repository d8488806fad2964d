#include "cli/cli.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/drop.hpp"
#include "cli/formats_table.hpp"
#include "cli/process.hpp"
#include "cli/progress.hpp"
#include "cli/request.hpp"
#include "ripkit/text.hpp"

namespace ripkit::cli {
namespace {

enum ExitCode { success = 0, failure = 1, wrong_usage = 2 };

Summary run_batch(const std::function<Summary(const Batch&)>& command, Request& request) {
  Progress progress(request);
  Batch& batch = request.batch;
  batch.stop = &catch_interrupts();
  batch.on_result = [&](const Result& result, std::size_t done, std::size_t total) {
    progress.show(result, done, total);
  };
  Summary summary = command(batch);
  progress.sum_up(summary);
  if (request.report_to_stdout) {
    print(report_of(summary));
  }
  return summary;
}

Summary carry_out(Request& request) {
  set_thread_count(request.threads);
  switch (request.command) {
    case Command::convert:
      return run_batch(convert, request);
    case Command::extract:
      return run_batch(extract, request);
    case Command::preview:
      return run_batch(preview, request);
    case Command::pack:
      return run_batch([&](const Batch& batch) { return pack(batch, request.edited); }, request);
    case Command::dump:
      return dump(request.batch, request.style, print);
    case Command::formats:
      print(request.style.json ? formats_as_json() : formats_as_text());
  }
  return {};
}

ExitCode answer(std::vector<std::string> arguments, bool dropped, std::optional<FrontEnd> front_end) {
  const std::string_view program = front_end ? front_end->name : "ripkit";
  const auto complain = [&](std::string_view text, Color color = Color::red) {
    Screen screen;
    screen.write_line(screen.paint(fmt::format("{}:", program), color) + " " + printable(text));
  };
  try {
    std::optional<Request> request =
        dropped ? request_for_drop(arguments, front_end) : parse_arguments(std::move(arguments), front_end);
    const Summary summary = request ? carry_out(*request) : Summary{};
    flush_output();
    for (const std::string& note : request && !request->quiet ? summary.notes : std::vector<std::string>()) {
      complain("note: " + note, Color::cyan);
    }
    for (const std::string& error : summary.errors) {
      complain(error);
    }
    return summary.succeeded() ? success : failure;
  } catch (const Error& error) {
    complain(error.what());
    if (error.code() == Code::usage) {
      say(fmt::format("`{} --help` shows how to call it.\n", program));
      return wrong_usage;
    }
  } catch (const std::bad_alloc&) {
    say(program);
    say(": out of memory\n");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return failure;
}

}  // namespace

int run(int argc, char** argv, std::optional<FrontEnd> front_end) {
  std::vector<std::string> arguments = start_process(argc, argv);
  const bool dropped = has_own_window() && looks_dropped(arguments);
  const ExitCode code = answer(std::move(arguments), dropped, front_end);
  if (dropped) {
    wait_for_enter();
  }
  return end_process(code);
}

}  // namespace ripkit::cli
