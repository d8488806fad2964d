#include "batch/run/dump_json.hpp"

#include <fmt/format.h>

#include <utility>

#include "batch/run/report.hpp"

namespace ripkit {
namespace {

/// Leaves the list of children open.
void print_json(const Section& section, std::string& json) {
  const auto out = std::back_inserter(json);
  fmt::format_to(out, R"({{"name":{},"values":{},"fields":[)", to_json(section.name), to_json(section.values));
  for (std::string_view comma; const Section::Field& field : section.fields) {
    fmt::format_to(out, R"({}{{"offset":{},"name":{},"value":{}}})", std::exchange(comma, ","), field.offset,
                   to_json(field.name), to_json(field.value));
  }
  json += R"(],"children":[)";
  for (std::string_view comma; const Section& child : section.children) {
    json += std::exchange(comma, ",");
    print_json(child, json);
    json += "]}";
  }
}

}  // namespace

std::string json_opening(const Section& section, bool is_input, bool is_first) {
  std::string json = is_first ? "" : ",";
  if (is_input) {
    json += fmt::format("\n{{\"path\":{},\"contents\":", to_json(section.name));
  }
  print_json(section, json);
  return json;
}

std::string json_closing(const Result* result) {
  if (result == nullptr) {
    return "]}";
  }
  std::string json = "]}";
  for (const auto& [key, value] : fields_of(*result)) {
    json += key == "path" ? "" : fmt::format(R"(,"{}":{})", key, to_json(value));
  }
  return json + "}";
}

}  // namespace ripkit
