#include "cli/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <tuple>

#include "ripkit/text.hpp"

namespace ripkit::cli {
namespace {

Color color_of(Level level) {
  return level == Level::error ? Color::red : level == Level::warning ? Color::yellow : Color::cyan;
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

/// "a, b, c and 4 more".
std::string examples_of(const std::vector<std::string_view>& names) {
  constexpr std::size_t most_examples = 3;
  std::string text;
  for (const std::string_view name : names | std::views::take(most_examples)) {
    text += (text.empty() ? "" : ", ") + printable(name);
  }
  return names.size() > most_examples ? fmt::format("{} and {} more", text, names.size() - most_examples) : text;
}

/// The length of the folder that all their paths start with.
std::size_t shared_folder_size(const Listing::Results& results) {
  std::string_view shared = results.empty() ? std::string_view() : results.front()->path;
  for (const Result* result : results) {
    shared = {shared.begin(), std::ranges::mismatch(shared, result->path).in1};
  }
  return shared.find_last_of("/\\") + 1;
}

std::string examples_of(const Listing::Results& inputs, std::size_t folder_size) {
  std::vector<std::string_view> paths;
  for (const Result* input : inputs) {
    paths.push_back(std::string_view(input->path).substr(folder_size));
  }
  return examples_of(paths);
}

std::vector<MessageKind> kinds_between(Level lowest, Level highest, const Listing::Results& results) {
  std::vector<Occurrence> occurrences;
  for (const Result* result : results) {
    for (const Message& message : result->messages) {
      if (message.level >= lowest && message.level <= highest) {
        occurrences.push_back({result, &message});
      }
    }
  }
  return kinds_of(occurrences);
}

/// The kinds that most inputs have come first.
std::vector<MessageKind> kinds_across(Level level, const Listing::Results& results) {
  std::vector<MessageKind> kinds = kinds_between(level, level, results);
  std::ranges::stable_sort(kinds, std::greater(), [](const MessageKind& kind) { return kind.inputs().size(); });
  return kinds;
}

const Message* cause_of(const Result& failure, const std::vector<std::string>& allowed) {
  auto cause = std::ranges::find(failure.messages, Level::error, &Message::level);
  if (cause == failure.messages.end()) {
    cause = std::ranges::find_if(failure.messages, [&](const Message& message) {
      return message.level == Level::warning && !std::ranges::contains(allowed, name_of(message.code));
    });
  }
  return cause != failure.messages.end() ? &*cause : nullptr;
}

}  // namespace

Color color_of(Status status) {
  switch (status) {
    case Status::ok:
    case Status::kept:
      return Color::green;
    case Status::warning:
      return Color::yellow;
    case Status::failed:
      return Color::red;
    default:
      return Color::faint;
  }
}

void Listing::in_full(const Result& result, Level lowest) {
  write_heading(result);
  for (const Message& message : result.messages) {
    if (message.level >= lowest) {
      screen_.write_line(line_for(message, std::string(name_of(message.level))));
    }
  }
}

void Listing::by_kind(const Result& result, Level lowest) {
  write_heading(result);
  std::vector<MessageKind> kinds = kinds_between(lowest, Level::error, {&result});
  std::ranges::stable_sort(kinds, std::greater(), [](const MessageKind& kind) { return kind.first().level; });
  write_kinds(kinds, [&](const MessageKind& kind) { write_kind(kind); });
}

void Listing::warnings_across(const Results& results) {
  const std::size_t folder_size = shared_folder_size(results);
  write_kinds(kinds_across(Level::warning, results), [&](const MessageKind& kind) {
    const Results inputs = kind.inputs();
    if (inputs.size() == 1) {
      write_row("warning", Color::yellow, examples_of(inputs, folder_size));
      write_kind(kind);
      return;
    }
    write_row("warning", Color::yellow, fmt::format("{} inputs: {}", inputs.size(), examples_of(inputs, folder_size)));
    screen_.write_line(line_for(kind.first(), kind.is_one_text() ? "each" : "such as"));
    has_shortened_ = true;
  });
}

void Listing::notes_across(const Results& results) {
  const std::size_t folder_size = shared_folder_size(results);
  write_kinds(kinds_across(Level::note, results), [&](const MessageKind& kind) {
    const Results inputs = kind.inputs();
    const std::string where = inputs.size() > 1 ? counted(inputs.size(), "input") : examples_of(inputs, folder_size);
    const std::size_t count = kind.occurrences.size();
    const std::string text = inputs.size() == 1 && !kind.is_one_text()
                                 ? fmt::format("{}, such as: {}", counted(count, "note"), kind.first().text)
                                 : kind.shared_text();
    write_row("note", Color::cyan, fmt::format("{}: {}", where, printable(text)));
    has_shortened_ |= count > 1;
  });
}

void Listing::failures_again(const Results& failures, const std::vector<std::string>& allowed) {
  constexpr std::size_t most_failures = 10;
  for (const Result* failure : failures | std::views::take(most_failures)) {
    const Message* cause = cause_of(*failure, allowed);
    write_row("failed", Color::red, printable(failure->path + (cause != nullptr ? ": " + cause->text : "")));
  }
  if (failures.size() > most_failures) {
    write_row("failed", Color::red, fmt::format("{} more, listed above", failures.size() - most_failures));
  }
}

void Listing::write_row(std::string_view label, Color color, std::string_view text) {
  const std::size_t blanks = label.size() < Screen::margin ? Screen::margin - label.size() : 1;
  screen_.write_line(screen_.paint(label, color).append(blanks, ' ').append(text));
}

void Listing::write_heading(const Result& result) {
  write_row(name_of(result.status), color_of(result.status), printable(result.path) + outputs_of(result));
}

std::string Listing::line_for(const Message& message, const std::string& label) const {
  std::string text = std::string(Screen::margin, ' ') + screen_.paint(label + ":", color_of(message.level));
  text += " " + printable(message.text);
  if (message.level == Level::warning) {
    text += " " + screen_.paint(fmt::format("[{}]", name_of(message.code)), Color::faint);
  }
  return text;
}

void Listing::write_kind(const MessageKind& kind) {
  const std::size_t count = kind.occurrences.size();
  const std::string level(name_of(kind.first().level));
  std::string text = line_for(kind.first(), count > 1 ? counted(count, level) + ", such as" : level);
  if (const std::vector<std::string_view> others = kind.other_subjects(); !others.empty()) {
    text += "; likewise " + examples_of(others);
  }
  screen_.write_line(text);
  has_shortened_ |= count > 1;
}

void Listing::write_kinds(const std::vector<MessageKind>& kinds, const std::function<void(const MessageKind&)>& write) {
  constexpr std::size_t most_kinds = 30;
  std::ranges::for_each(kinds | std::views::take(most_kinds), write);
  if (kinds.size() > most_kinds) {
    screen_.write_line(fmt::format("{:{}}and {}", "", Screen::margin, counted(kinds.size() - most_kinds, "more kind")));
    has_shortened_ = true;
  }
}

}  // namespace ripkit::cli
