#include "cli/message_kinds.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace ripkit::cli {
namespace {

constexpr std::string_view word_ends = " ,:;)";

/// A text as fixed phrases, with a value after each but the last: "left out: ", "3", " paths".
struct Wording {
  std::vector<std::string_view> phrases;
  std::vector<std::string_view> values;
};

/// A number, a hex number, a file name, a path or a name in quotes.
bool is_value(std::string_view word) {
  return word.find_first_of("0123456789./\\") != std::string_view::npos || word.starts_with('\'') ||
         (!word.empty() && word.find_first_not_of("ABCDEF") == std::string_view::npos);
}

/// Takes the members that a message came through, as in "car.viv: car.fce: ", off its text and its subject.
void remove_members(std::string_view& text, std::string_view& subject) {
  while (!subject.empty()) {
    const std::size_t size = text.find(": ");
    if (size == std::string_view::npos || !subject.starts_with(text.substr(0, size)) ||
        (subject.size() > size && subject[size] != '/')) {
      return;
    }
    text.remove_prefix(size + 2);
    subject.remove_prefix(std::min(size + 1, subject.size()));
  }
}

Wording wording_of(const Message& message) {
  std::string_view text = message.text;
  std::string_view subject = message.subject;
  remove_members(text, subject);
  Wording wording;
  std::size_t phrase_start = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    // A subject may hold blanks, and need not look like a value.
    const std::size_t known = text.substr(start).starts_with(subject) ? subject.size() : 0;
    end = std::min(text.find_first_of(word_ends, start + known), text.size());
    const std::string_view word = text.substr(start, end - start);
    if (word.empty() || (word != subject && !is_value(word))) {
      continue;
    }
    const std::string_view phrase = text.substr(phrase_start, start - phrase_start);
    if (!wording.values.empty() && (phrase == " " || phrase == ", " || phrase == ":")) {
      // A list is one value, however long it is.
      wording.values.back() = {wording.values.back().begin(), word.end()};
    } else {
      wording.phrases.push_back(phrase);
      wording.values.push_back(word);
    }
    phrase_start = end;
  }
  wording.phrases.push_back(text.substr(phrase_start));
  return wording;
}

/// Without the endings of plurals, so that "1 water box" and "2 water boxes" are alike.
std::string stems_of(std::string_view phrase) {
  std::string stems;
  for (const char letter : std::string(phrase) + ' ') {
    while (word_ends.contains(letter) && (stems.ends_with('s') || stems.ends_with('e'))) {
      stems.pop_back();
    }
    stems += letter;
  }
  return stems;
}

using KindKey = std::tuple<Level, Code, std::vector<std::string>>;

KindKey key_of(const Message& message) {
  std::vector<std::string> stems;
  for (const std::string_view phrase : wording_of(message).phrases) {
    stems.push_back(stems_of(phrase));
  }
  return {message.level, message.code, std::move(stems)};
}

}  // namespace

std::vector<const Result*> MessageKind::inputs() const {
  std::vector<const Result*> found;
  for (const Occurrence& occurrence : occurrences) {
    if (found.empty() || found.back() != occurrence.input) {
      found.push_back(occurrence.input);
    }
  }
  return found;
}

std::vector<std::string_view> MessageKind::other_subjects() const {
  std::set<std::string_view> seen{"", first().subject};
  std::vector<std::string_view> subjects;
  for (const Occurrence& occurrence : occurrences) {
    if (seen.insert(occurrence.message->subject).second) {
      subjects.emplace_back(occurrence.message->subject);
    }
  }
  return subjects;
}

bool MessageKind::is_one_text() const {
  return std::ranges::all_of(occurrences, [&](Occurrence other) { return other.message->text == first().text; });
}

std::string MessageKind::shared_text() const {
  if (is_one_text()) {
    return first().text;
  }
  Wording shared = wording_of(first());
  for (const Occurrence& occurrence : occurrences) {
    const Wording own = wording_of(*occurrence.message);
    for (std::size_t i = 0; i < shared.phrases.size(); ++i) {
      // The longer has the plural.
      shared.phrases[i] = std::ranges::max(shared.phrases[i], own.phrases[i], {}, std::ranges::size);
    }
    for (std::size_t i = 0; i < shared.values.size(); ++i) {
      shared.values[i] = shared.values[i] == own.values[i] ? shared.values[i] : "...";
    }
  }
  std::string text(shared.phrases.front());
  for (std::size_t i = 0; i < shared.values.size(); ++i) {
    text.append(shared.values[i]).append(shared.phrases[i + 1]);
  }
  return text;
}

std::vector<MessageKind> kinds_of(const std::vector<Occurrence>& occurrences) {
  std::vector<MessageKind> kinds;
  std::map<KindKey, std::size_t> positions;
  for (const Occurrence& occurrence : occurrences) {
    const auto [position, is_new] = positions.try_emplace(key_of(*occurrence.message), kinds.size());
    (is_new ? kinds.emplace_back() : kinds[position->second]).occurrences.push_back(occurrence);
  }
  return kinds;
}

}  // namespace ripkit::cli
