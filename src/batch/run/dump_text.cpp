#include "batch/run/dump_text.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "batch/run/report.hpp"

namespace ripkit {
namespace {

struct ToText {
  std::string operator()(std::monostate /*null*/) const { return "none"; }
  std::string operator()(const auto& scalar) const { return fmt::to_string(scalar); }
  std::string operator()(const std::string& text) const { return printable(text); }

  std::string operator()(const Array& items) const {
    std::vector<std::string> texts;
    for (const Value& item : items) {
      texts.push_back(std::visit(*this, item.data()));
    }
    return "[" + join(texts) + "]";
  }

  std::string operator()(const Object& entries) const {
    std::vector<std::string> texts;
    for (const auto& [key, item] : entries) {
      texts.push_back(printable(key) + ": " + std::visit(*this, item.data()));
    }
    return "{" + join(texts) + "}";
  }
};

void print_tree(const Section& section, std::size_t indent, bool has_members, std::string& text) {
  constexpr std::size_t line_width = 120;
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "{:{}}{}", "", indent, printable(section.name));
  // A small leaf takes one line, so that a long list of them reads as a table.
  const std::string values =
      !has_members && section.children.empty() && section.fields.empty() ? ToText{}(section.values) : "";
  if (indent > 0 && !values.empty() && indent + section.name.size() + values.size() <= line_width) {
    fmt::format_to(out, "{}{}\n", section.values.empty() ? "" : "  ", values.substr(1, values.size() - 2));
    return;
  }
  text += '\n';
  for (const auto& [key, value] : section.values) {
    fmt::format_to(out, "{:{}}{}: {}\n", "", indent + 2, printable(key), std::visit(ToText{}, value.data()));
  }
  for (const Section::Field& field : section.fields) {
    fmt::format_to(out, "{:{}}@{:06x} {} = {}\n", "", indent + 2, field.offset, printable(field.name),
                   std::visit(ToText{}, field.value.data()));
  }
  for (const Section& child : section.children) {
    print_tree(child, indent + 2, false, text);
  }
}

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

std::string text_of_section(const Section& section, std::size_t depth, bool has_members) {
  std::string text;
  print_tree(section, 2 * depth, has_members, text);
  return text;
}

std::string text_of_messages(const Result* result) {
  std::string text;
  for (const Message& message : result != nullptr ? std::span(result->messages) : std::span<const Message>()) {
    text += fmt::format("  {}: {}\n", name_of(message.level), printable(message.text));
  }
  return text;
}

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
