#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ripkit/bytes.hpp"
#include "ripkit/text.hpp"

namespace ripkit {

/// The content of a text file, less its byte order mark. Throws if it is not text, or past the limit.
std::string_view text_of(Bytes bytes);
/// Lines end at LF, CR LF or CR.
std::vector<std::string_view> split_lines(std::string_view text);
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The runs between blanks.
std::vector<std::string_view> split_words(std::string_view text);
std::string_view trim(std::string_view text);
std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// The finite decimal number that `text` starts with, in any locale. Removes it from `text`.
std::optional<float> take_number(std::string_view& text);
/// The same, if the number is all of `text`.
std::optional<float> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);

/// What is not UTF-8 becomes U+FFFD.
std::string valid_utf8(std::string_view text);
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
/// `*` stands for any run of characters and `?` for one. Letter case does not matter.
bool matches_wildcard(std::string_view pattern, std::string_view text);

// Either slash separates folders in these.

std::string_view file_name(std::string_view path);
/// With its dot; empty if there is none.
std::string_view file_extension(std::string_view path);
std::string_view file_stem(std::string_view path);

}  // namespace ripkit
