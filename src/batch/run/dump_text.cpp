#include "batch/run/dump_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "base/text.hpp"
#include "batch/run/dump_values.hpp"

namespace ripkit {
namespace {

using Fact = Object::value_type;
using SectionList = std::vector<const Section*>;

/// A summary has these in this order, and then the model.
constexpr std::array<std::string_view, 14> summary_keys{"format", "size",    "offsets",  "magic",  "version",
                                                        "game",   "title",   "width",    "height", "pixels",
                                                        "images", "members", "variants", "lods"};
constexpr std::string_view image_names_key = "image names";
constexpr std::string_view node_names_key = "node names";
constexpr std::string_view verbose_hint = "(--verbose shows all)";

std::size_t rank_in_summary(const Fact* fact) {
  return std::ranges::find(summary_keys, fact->first) - summary_keys.begin();
}

/// Those of the summary first. The names of the images are left out, because they get lines of their own.
std::vector<const Fact*> ordered_facts(const Section& file) {
  std::vector<const Fact*> facts;
  for (const Fact& fact : file.values) {
    if (fact.first != image_names_key) {
      facts.push_back(&fact);
    }
  }
  std::ranges::stable_sort(facts, {}, rank_in_summary);
  return facts;
}

/// Empty if there is no such list.
std::span<const Value> list_called(std::string_view key, const Section* section) {
  if (section == nullptr) {
    return {};
  }
  const auto found = std::ranges::find(section->values, key, &Fact::first);
  const Array* items = found != section->values.end() ? found->second.as<Array>() : nullptr;
  return items != nullptr ? std::span<const Value>(*items) : std::span<const Value>();
}

/// It is added when the file has been read and built.
const Section* model_section(const Section& file) {
  return !file.children.empty() && file.children.back().name == "model" ? &file.children.back() : nullptr;
}

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

/// Two bones are, having no children, and so are "lod 0" and "lod 1".
bool are_of_one_list(const Section& a, const Section& b) {
  return (a.children.empty() && b.children.empty()) || without_number(a.name) == without_number(b.name);
}

/// In their order, except that the long lists come last.
std::vector<SectionList> lists_among(const std::list<Section>& siblings, const Section* left_out) {
  std::vector<SectionList> lists;
  for (const Section& section : siblings) {
    if (&section == left_out) {
      continue;
    }
    if (lists.empty() || !are_of_one_list(*lists.back().back(), section)) {
      lists.emplace_back();
    }
    lists.back().push_back(&section);
  }
  std::ranges::stable_partition(lists, [](const SectionList& list) {
    return list.size() <= dump_screenful && list.front()->children.size() <= dump_screenful;
  });
  return lists;
}

class DumpPrinter {
 public:
  explicit DumpPrinter(bool verbose) : most_(verbose ? std::numeric_limits<std::size_t>::max() : dump_screenful) {}

  std::string take() { return std::move(text_); }

  void print_summary(const Section& file, std::size_t indent) {
    print_row(file.name, ordered_facts(file), indent);
    print_model(model_section(file), indent + 2);
    print_image_names(file, indent + 2);
  }

  void print_file(const Section& file, std::size_t indent) {
    print_line(printable(file.name), indent);
    indent += 2;
    const Section* model = model_section(file);
    const std::vector<const Fact*> facts = ordered_facts(file);
    auto fact = facts.begin();
    for (; fact != facts.end() && rank_in_summary(*fact) < summary_keys.size(); ++fact) {
      print_line(text_of_fact(**fact), indent);
    }
    print_model(model, indent);
    for (; fact != facts.end(); ++fact) {
      print_line(text_of_fact(**fact), indent);
    }
    print_contents(file, model, indent);
    print_names(node_names_key, list_called(node_names_key, model), most_, indent);
    print_image_names(file, indent);
  }

  /// Continues `line` with as many items to a line as fit. Prints nothing if there are none.
  void print_filled(std::string line, const std::vector<std::string>& items, std::size_t indent) {
    constexpr std::size_t line_width = 120;
    std::size_t own_indent = indent;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i > 0 && own_indent + line.size() + items[i].size() + 3 > line_width) {
        print_line(line + ",", own_indent);
        own_indent = indent + 4;
        line.clear();
      } else {
        line += i == 0 ? " " : ", ";
      }
      line += items[i];
    }
    if (!items.empty()) {
      print_line(line, own_indent);
    }
  }

 private:
  void print_line(std::string_view line, std::size_t indent) {
    text_.append(indent, ' ').append(line).push_back('\n');
    ++lines_;
  }

  std::string text_of_fact(const Fact& fact) const {
    const auto& [key, value] = fact;
    const bool holds_choices = key == "variants" || key == "animations";
    return printable(key) + ": " +
           spelled_value(key, value, holds_choices ? std::numeric_limits<std::size_t>::max() : most_);
  }

  /// The facts follow the name, so that a list of rows reads as a table.
  void print_row(std::string_view name, const std::vector<const Fact*>& facts, std::size_t indent) {
    if (facts.empty()) {
      print_line(printable(name), indent);
      return;
    }
    std::vector<std::string> texts;
    texts.reserve(facts.size());
    for (const Fact* fact : facts) {
      texts.push_back(text_of_fact(*fact));
    }
    print_filled(printable(name) + " ", texts, indent);
  }

  void print_own_row(const Section& section, std::size_t indent) {
    std::vector<const Fact*> facts;
    for (const Fact& fact : section.values) {
      if (fact.first != node_names_key) {
        facts.push_back(&fact);
      }
    }
    print_row(section.name, facts, indent);
  }

  void print_model(const Section* model, std::size_t indent) {
    if (model != nullptr) {
      print_own_row(*model, indent);
    }
  }

  void print_contents(const Section& section, const Section* left_out, std::size_t indent) {
    for (const auto& [offset, name, value] : section.fields) {
      print_line(fmt::format("@{:#x} {} = {}", offset, printable(name), spelled_value(name, value, most_)), indent);
    }
    for (const SectionList& list : lists_among(section.children, left_out)) {
      print_list(list, section.name == "members", indent);
    }
  }

  void print_list(const SectionList& list, bool are_members, std::size_t indent) {
    auto next = list.begin();
    for (const std::size_t start = lines_; next != list.end() && lines_ - start < most_; ++next) {
      print_own_row(**next, indent);
      print_contents(**next, nullptr, indent + 2);
    }
    if (next == list.end()) {
      return;
    }
    if (!are_members) {
      print_line(fmt::format("and {} more {}", list.end() - next, verbose_hint), indent);
      return;
    }
    std::vector<std::string> names;
    for (; next != list.end(); ++next) {
      names.push_back((*next)->name);
    }
    text_ += text_of_other_members(names, indent / 2);
  }

  void print_names(std::string_view key, std::span<const Value> names, std::size_t most, std::size_t indent) {
    std::vector<std::string> texts;
    for (const Value& name : names.first(std::min(names.size(), most))) {
      texts.push_back(spelled_value(key, name, most));
    }
    if (texts.size() < names.size()) {
      texts.push_back(fmt::format("and {} more {}", names.size() - texts.size(), verbose_hint));
    }
    print_filled(fmt::format("{}:", key), texts, indent);
  }

  void print_image_names(const Section& file, std::size_t indent) {
    const std::span<const Value> names = list_called(image_names_key, &file);
    print_names(image_names_key, names, names.size(), indent);
  }

  std::size_t most_;
  std::string text_;
  std::size_t lines_ = 0;
};

}  // namespace

std::string text_of_file(const Section& section, std::size_t depth, DumpDetail detail) {
  DumpPrinter printer(detail == DumpDetail::everything);
  if (detail == DumpDetail::summary) {
    printer.print_summary(section, 2 * depth);
  } else {
    printer.print_file(section, 2 * depth);
  }
  return printer.take();
}

bool offers_choices(const Section& section) {
  return list_called("variants", &section).size() > 1 || list_called(image_names_key, &section).size() > 1 ||
         !list_called("animations", model_section(section)).empty();
}

std::string text_of_other_members(const std::vector<std::string>& names, std::size_t depth) {
  std::vector<std::string> texts(names.size());
  std::ranges::transform(names, texts.begin(), printable);
  DumpPrinter printer(false);
  printer.print_filled(fmt::format("and {} more, by name:", names.size()), texts, 2 * depth);
  return printer.take();
}

std::string text_of_messages(std::span<const Message> messages, bool verbose) {
  std::map<std::pair<Level, Code>, std::size_t> seen;
  std::string text;
  for (const Message& message : messages) {
    if (++seen[{message.level, message.code}] <= dump_screenful || verbose) {
      text += fmt::format("  {}: {}\n", name_of(message.level), printable(message.text));
    }
  }
  for (const auto& [kind, count] : seen) {
    if (count > dump_screenful && !verbose) {
      text += fmt::format("  {}: and {} more with the code {} {}\n", name_of(kind.first), count - dump_screenful,
                          name_of(kind.second), verbose_hint);
    }
  }
  return text;
}

}  // namespace ripkit
