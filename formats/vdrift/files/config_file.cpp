#include "vdrift/files/config_file.hpp"

#include <algorithm>

#include "base/typed_text.hpp"

namespace ripkit::vdrift {
namespace {

std::string_view content_of(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t["), line.size()));
  return trim(line.substr(0, line.find_first_of("#;]")));
}

std::string_view unquoted(std::string_view value) {
  return value.size() >= 2 && value.starts_with('"') && value.find('"', 1) == value.size() - 1
             ? value.substr(1, value.size() - 2)
             : value;
}

/// A header needs no brackets: any line without `=` is one, unless it is an include.
Statement statement_of(std::string_view content, std::uint32_t line) {
  if (const std::size_t equals = content.find('='); equals != std::string_view::npos) {
    return {Statement::Kind::assignment, line, trim(content.substr(0, equals)),
            unquoted(trim(content.substr(equals + 1)))};
  }
  if (const auto words = split_words(content); words.size() > 1 && equal_ignoring_case(words[0], "include")) {
    return {Statement::Kind::include, line, {}, trim(content.substr(words[0].size()))};
  }
  return {Statement::Kind::header, line, {}, content};
}

}  // namespace

ConfigFile read_config_file(const Source& source) {
  ConfigFile file{Blob::own(typed_text_of(source.read().bytes()))};
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(chars_of(file.text.bytes()))) {
    ++number;
    if (const std::string_view content = content_of(line); !content.empty()) {
      file.statements.push_back(statement_of(content, number));
    }
  }
  return file;
}

bool opens_section(std::string_view text, std::initializer_list<std::string_view> names) {
  for (std::size_t start = 0; (start = text.find('[', start)) != std::string_view::npos; ++start) {
    const std::size_t before = text.find_last_not_of(" \t\xEF\xBB\xBF", start - 1);
    if (start > 0 && before != std::string_view::npos && text[before] != '\n' && text[before] != '\r') {
      continue;
    }
    const std::string header = lower_case(content_of(text.substr(start, 64))) + ".";
    if (std::ranges::any_of(names,
                            [&](std::string_view name) { return header.starts_with(std::string(name) + "."); })) {
      return true;
    }
  }
  return false;
}

}  // namespace ripkit::vdrift
