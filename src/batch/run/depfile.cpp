#include "batch/run/depfile.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

constexpr std::string_view next_word = " \\\n ";

enum class RuleSide { target, prerequisite };

/// Make would find a recipe, an assignment, a second list or a member of a library in such a name.
void require_plain_to_make(std::string_view path) {
  const auto is_syntax = [](unsigned char letter) {
    return letter < ' ' || letter == ';' || letter == '=' || letter == '|';
  };
  if (std::ranges::any_of(path, is_syntax) || path.ends_with('\\') || path.ends_with('&') ||
      (path.ends_with(')') && path.contains('('))) {
    fail(Code::unsupported, "--depfile: a Make rule cannot hold the name {}; rename it", path);
  }
}

std::string word_for_make(std::string path, RuleSide side) {
  // Otherwise a home folder, or a special target such as .IGNORE.
  if (path.starts_with('~') || (path.starts_with('.') && parent_of(path).empty())) {
    path = absolute_path(path);
  }
  require_plain_to_make(path);
  // On Windows a colon only follows a drive, where Make expects it bare.
  constexpr bool escapes_colons = fs::path::preferred_separator == '/';
  std::string word;
  std::size_t backslashes = 0;
  for (const char letter : path) {
    if (letter == ' ' || letter == '#' || (letter == ':' && escapes_colons) ||
        (letter == '%' && side == RuleSide::target)) {
      // Backslashes are letters, except right before an escape.
      word.append(backslashes + 1, '\\');
    }
    word.append(letter == '$' ? 2 : 1, letter);
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return word;
}

}  // namespace

std::string depfile_of(const std::vector<Result>& results) {
  std::set<std::string> outputs;
  std::set<std::string> reads;
  for (const Result& result : results) {
    outputs.insert_range(result.outputs);
    reads.insert_range(result.reads);
  }
  if (outputs.empty()) {
    return {};
  }
  std::string rule;
  for (const std::string& path : outputs) {
    rule.append(rule.empty() ? "" : next_word).append(word_for_make(path, RuleSide::target));
  }
  rule += ':';
  std::string empty_rules;
  for (const std::string& path : reads) {
    rule.append(next_word).append(word_for_make(path, RuleSide::prerequisite));
    empty_rules.append(word_for_make(path, RuleSide::target)).append(":\n");
  }
  return rule + "\n\n" + empty_rules;
}

bool is_depfile(const Source& file) {
  const Blob bytes = file.read();
  const std::string_view text = chars_of(bytes.bytes());
  const std::size_t end = text.find("\n\n");
  if (end == std::string_view::npos) {
    return false;
  }
  const std::string_view rule = text.substr(0, end);
  const std::vector<std::string_view> lines = split(rule, "\n");
  const auto goes_on = [](std::string_view line) { return line.ends_with(" \\"); };
  const auto is_empty_rule = [](std::string_view line) { return line.empty() || line.ends_with(':'); };
  return (rule.ends_with(':') || rule.contains(": \\\n")) &&
         std::ranges::all_of(std::span(lines).first(lines.size() - 1), goes_on) &&
         std::ranges::all_of(split(text.substr(end), "\n"), is_empty_rule);
}

}  // namespace ripkit
