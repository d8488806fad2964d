#include "batch/run/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace ripkit {

std::string_view name_of(Status status) {
  return std::array{"ok", "warning", "failed", "skipped", "part", "kept", "unchanged"}.at(std::to_underlying(status));
}

std::size_t Summary::count(Status status) const { return std::ranges::count(results, status, &Result::status); }

std::map<std::string, std::size_t> Summary::skipped_by_extension() const {
  std::map<std::string, std::size_t> counts;
  for (const Result& result : results) {
    if (result.status == Status::skipped) {
      ++counts[lower_case(file_extension(result.path))];
    }
  }
  return counts;
}

bool Summary::succeeded() const { return errors.empty() && count(Status::failed) == 0; }

Object fields_of(const Result& result) {
  Array messages;
  for (const Message& message : result.messages) {
    messages.emplace_back(Object{{"level", name_of(message.level)},
                                 {"code", name_of(message.code)},
                                 {"text", message.text},
                                 {"subject", message.subject},
                                 {"count", message.count}});
  }
  return {{"path", result.path},
          {"format", result.format != nullptr ? Value(result.format->name) : Value()},
          {"status", name_of(result.status)},
          {"messages", std::move(messages)}};
}

std::string report_of(const Summary& summary) {
  Object counts;
  for (const Status status :
       {Status::ok, Status::warning, Status::failed, Status::skipped, Status::part, Status::kept, Status::unchanged}) {
    counts.emplace_back(name_of(status), summary.count(status));
  }
  // An input at a time, so that a large run needs no second copy of its results.
  std::string json = fmt::format(R"({{"schema":1,"summary":{},"errors":{},"notes":{},"inputs":[)", to_json(counts),
                                 to_json(array_of(summary.errors)), to_json(array_of(summary.notes)));
  for (const Result& result : summary.results) {
    Object fields = fields_of(result);
    fields.emplace(fields.end() - 1, "outputs", array_of(result.outputs));
    fields.emplace(fields.end() - 1, "reads", array_of(result.reads));
    json += &result == summary.results.data() ? "\n" : ",\n";
    json += to_json(std::move(fields));
  }
  return json += "\n]}\n";
}

}  // namespace ripkit
