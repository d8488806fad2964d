#include "base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cwctype>

#ifdef _WIN32
#include <windows.h>
#endif

#include "base/fail.hpp"
#include "ripkit/limits.hpp"

namespace ripkit {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

char32_t lower_letter(char32_t letter) {
#ifdef _WIN32
  auto unit = static_cast<wchar_t>(letter);
  return letter <= 0xFFFF && CharLowerBuffW(&unit, 1) == 1 ? unit : letter;
#else
  static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return unicode == nullptr ? letter : towlower_l(letter, unicode);
#endif
}

bool acts_on_terminal(char32_t letter) {
  const bool control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
  const bool reorders_text = (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
  return control || reorders_text;
}

}  // namespace

std::string_view text_of(Bytes bytes) {
  check_limit(bytes.size(), limits::text_bytes, "bytes of text");
  const std::string_view text = chars_of(bytes);
  if (const std::size_t at = text.find('\0'); at != std::string_view::npos) {
    fail(Code::malformed, "offset {:#x}: expected text, found a NUL byte; if this is UTF-16, save it as UTF-8", at);
  }
  return text.substr(utf8::starts_with_bom(text.begin(), text.end()) ? 3 : 0);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    lines.emplace_back(text.begin(), end);
    text = {end, text.end()};
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  }
  return lines;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  std::vector<std::string_view> words;
  for (const auto* at = text.begin(); (at = std::find_if_not(at, text.end(), is_blank)) != text.end();) {
    at += words.emplace_back(at, std::find_if(at, text.end(), is_blank)).size();
  }
  return words;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < items.size(); ++i) {
    joined.append(i == 0 ? "" : separator).append(items[i]);
  }
  return joined;
}

std::string list_counts(const std::map<std::string, std::size_t>& by_extension) {
  constexpr std::size_t most_listed = 12;
  std::vector<std::pair<std::string, std::size_t>> ranked(by_extension.begin(), by_extension.end());
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });
  std::vector<std::string> items;
  std::size_t others = 0;
  for (const auto& [extension, count] : ranked) {
    if (items.size() < most_listed) {
      items.push_back(fmt::format("{} {}", count, extension.empty() ? "without extension" : extension));
    } else {
      others += count;
    }
  }
  return join(items) + (others > 0 ? ", " + counted(others, "other") : "");
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) {
    return fmt::format("1 {}", noun);
  }
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::optional<float> take_number(std::string_view& text) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || !(std::abs(number) <= std::numeric_limits<float>::max())) {
    return std::nullopt;
  }
  text.remove_prefix(end - text.data());
  return static_cast<float>(number);
}

std::optional<float> parse_number(std::string_view text) {
  const std::optional<float> number = take_number(text);
  return text.empty() ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string valid_utf8(std::string_view text) {
  if (is_ascii(text)) {
    return std::string(text);
  }
  // utfcpp throws on a sequence that the end cuts short, so a blank stands after it for the time of the call.
  std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  valid.pop_back();
  return valid;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string shown;
  for (const char32_t letter : utf8::utf8to32(valid_utf8(text))) {
    if (acts_on_terminal(letter)) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(letter));
    } else {
      utf8::append(letter, shown);
    }
  }
  return shown;
}

std::string lower_case(std::string_view text) {
  if (is_ascii(text) || !utf8::is_valid(text.begin(), text.end())) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
  }
  std::u32string letters = utf8::utf8to32(std::string(text));
  std::ranges::transform(letters, letters.begin(), lower_letter);
  return utf8::utf32to8(letters);
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return lower_case(a) == lower_case(b); }

bool matches_wildcard(std::string_view pattern, std::string_view text) {
  const std::string wanted = lower_case(pattern);
  const std::string given = lower_case(text);
  std::size_t w = 0;
  std::size_t g = 0;
  // Only the latest star ever needs to take more, which keeps this from being exponential.
  std::optional<std::pair<std::size_t, std::size_t>> retry;
  while (g < given.size()) {
    if (w < wanted.size() && wanted[w] == '*') {
      retry = {++w, g};
    } else if (w < wanted.size() && (wanted[w] == '?' || wanted[w] == given[g])) {
      ++w;
      ++g;
    } else if (retry) {
      w = retry->first;
      g = ++retry->second;
    } else {
      return false;
    }
  }
  return wanted.find_first_not_of('*', w) == std::string::npos;
}

std::string_view file_name(std::string_view path) {
  return {std::find_if(path.rbegin(), path.rend(), [](char c) { return c == '/' || c == '\\'; }).base(), path.end()};
}

std::string_view file_extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view{} : name.substr(dot);
}

std::string_view file_stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.size() - file_extension(name).size());
}

}  // namespace ripkit
