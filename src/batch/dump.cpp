#include <fmt/format.h>

#include "base/text.hpp"
#include "batch/report.hpp"
#include "batch/run.hpp"
#include "batch/walk.hpp"
#include "model/geometry.hpp"

namespace ripkit {
namespace {

void describe_model(const Found& found) {
  if (!found.asset.scene || !found.outline) {
    return;
  }
  const Scene& scene = *found.asset.scene;
  const Outline outline = found.outline.child("model");
  const std::vector<Draw> draws = draws_of(scene);
  outline.set("nodes", scene.nodes.size());
  outline.set("meshes", scene.meshes.size());
  outline.set("triangles", count_triangles(draws));
  outline.set("materials", scene.materials.size());
  outline.set("textures", scene.images.size());
  if (const Box box = box_of(draws); !box.empty()) {
    outline.set("min", box.min);
    outline.set("max", box.max);
  }
}

Value value_of(Section& section) {
  Array fields;
  for (Section::Field& field : section.fields) {
    fields.emplace_back(Object{{"offset", field.offset}, {"name", field.name}, {"value", std::move(field.value)}});
  }
  Array children;
  for (Section& child : section.children) {
    children.push_back(value_of(child));
  }
  Object entries;
  entries.emplace_back("name", std::move(section.name));
  entries.emplace_back("values", std::move(section.values));
  entries.emplace_back("fields", std::move(fields));
  entries.emplace_back("children", std::move(children));
  return entries;
}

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

void print_tree(const Section& section, std::size_t indent, std::string& text) {
  constexpr std::size_t line_width = 120;
  const auto out = std::back_inserter(text);
  fmt::format_to(out, "{:{}}{}", "", indent, printable(section.name));
  // A small leaf takes one line, so that a long list of them reads as a table.
  const std::string values = section.children.empty() && section.fields.empty() ? ToText{}(section.values) : "";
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
    print_tree(child, indent + 2, text);
  }
}

std::string as_text(const Result& result, const Section& contents) {
  std::string text;
  if (result.status != Status::skipped || !result.messages.empty()) {
    print_tree(contents, 0, text);
  }
  for (const Message& message : result.messages) {
    text += fmt::format("  {}: {}\n", name_of(message.level), printable(message.text));
  }
  return text;
}

std::string as_json(const Result& result, Section& contents) {
  Object fields = fields_of(result);
  fields.emplace_back("contents", value_of(contents));
  return to_json(std::move(fields));
}

}  // namespace

Summary dump(const Batch& batch, DumpStyle style, const std::function<void(std::string_view)>& print) {
  Run run(batch, Plan::Parts::included, "");
  print(style.json ? R"({"schema":1,"inputs":[)" : "");
  std::vector<std::unique_ptr<Section>> sections(run.plan().inputs().size());
  std::map<Index, std::string> waiting;
  Index next = 0;
  run.for_each_input(
      [&](Task& task) {
        sections[task.index] = std::make_unique<Section>();
        walk(task, run.shared(), describe_model, Outline(*sections[task.index], style.verbose));
      },
      [&](Index index, const Result& result) {
        Section contents = sections[index] ? std::move(*std::exchange(sections[index], nullptr)) : Section{};
        contents.name = result.path;
        waiting[index] =
            style.json ? (index == 0 ? "\n" : ",\n") + as_json(result, contents) : as_text(result, contents);
        for (; waiting.contains(next); ++next) {
          print(waiting.extract(next).mapped());
        }
      });
  print(style.json ? "\n]}\n" : "");
  return run.conclude("nothing that ripkit knows was found");
}

}  // namespace ripkit
