#pragma once

#include "cli/cli.hpp"
#include "ripkit/batch.hpp"

namespace ripkit::cli {

enum class Command { convert, dump, formats, extract, preview, pack };

/// What the command line asks for.
struct Request {
  Command command = Command::convert;
  Batch batch;
  /// For `pack`.
  std::string edited;
  DumpStyle style;
  unsigned threads = 0;
  bool quiet = false;
  /// Every input and message gets a line.
  bool verbose = false;
  bool report_to_stdout = false;
};

/// Nothing if `--help` or `--version` has been answered. Throws Error for wrong usage.
std::optional<Request> parse_arguments(std::vector<std::string> arguments, std::optional<FrontEnd> front_end);

}  // namespace ripkit::cli
