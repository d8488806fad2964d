#include "ea/files/ini.hpp"

#include <ranges>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/typed_text.hpp"

namespace ripkit::ea {
namespace {

std::string_view without_quotes(std::string_view value) {
  const bool is_quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

void IniSection::add(std::string key, std::string_view value, std::size_t line) {
  assignments_.emplace(std::move(key), Assignment{std::string(value), line});
}

const IniSection::Assignment* IniSection::find(const std::string& key) const {
  const auto [first, last] = assignments_.equal_range(key);
  for (const Assignment& other : std::ranges::subrange(first, last) | std::views::values) {
    if (other.value != first->second.value) {
      fail(Code::malformed, "line {}: {} is '{}', but line {} made it '{}'; remove one", other.line, key, other.value,
           first->second.line, first->second.value);
    }
  }
  return first != last ? &first->second : nullptr;
}

std::optional<std::string> IniSection::text(const std::string& key) const {
  const Assignment* found = find(key);
  return found != nullptr ? std::optional(found->value) : std::nullopt;
}

std::optional<int> IniSection::number(const std::string& key, int least, int most) const {
  const Assignment* found = find(key);
  if (found == nullptr) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> value = parse_integer(found->value);
  if (!value || *value < least || *value > most) {
    fail(Code::malformed, "line {}: {} is '{}'; write a whole number from {} to {}, in digits alone", found->line, key,
         found->value, least, most);
  }
  return static_cast<int>(*value);
}

std::vector<IniSection> read_ini(const Source& source) {
  const std::string text = typed_text_of(source.read().bytes());
  std::vector<IniSection> sections;
  std::map<std::string, std::size_t> positions;
  std::optional<std::size_t> current;
  std::size_t number = 0;
  for (const std::string_view whole : split_lines(text)) {
    ++number;
    const std::string_view line = trim(whole.substr(0, std::min(whole.find_first_of(";#"), whole.find("//"))));
    if (line.starts_with('[')) {
      const std::string name = lower_case(trim(line.substr(1, line.find(']') - 1)));
      current = positions.try_emplace(name, sections.size()).first->second;
      if (*current == sections.size()) {
        sections.emplace_back(name, number);
      }
    } else if (const std::size_t equals = line.find('='); equals != std::string_view::npos && current) {
      sections[*current].add(lower_case(trim(line.substr(0, equals))), without_quotes(trim(line.substr(equals + 1))),
                             number);
    }
  }
  return sections;
}

std::optional<std::uint32_t> number_after(std::string_view prefix, std::string_view name) {
  const auto number = name.starts_with(prefix) ? parse_integer(name.substr(prefix.size())) : std::nullopt;
  return number && *number >= 0 && *number <= 0xFFFF ? std::optional(static_cast<std::uint32_t>(*number))
                                                     : std::nullopt;
}

}  // namespace ripkit::ea
