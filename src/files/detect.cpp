#include <algorithm>

#include "base/content.hpp"
#include "base/text.hpp"
#include "ripkit/format.hpp"

namespace ripkit {
namespace {

bool fits_any(const std::vector<std::string_view>& patterns, std::string_view name) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return matches_wildcard(pattern, name); });
}

Match probe(const Format& format, const Probe& file) try { return format.probe(file); } catch (const Error& error) {
  if (error.code() == Code::io) {
    throw;
  }
  return Match::no;
}

}  // namespace

bool has_name_of(const Format& format, std::string_view name) { return fits_any(format.own_names, name); }

const Format* find_format(std::string_view name) {
  const auto found =
      std::ranges::find_if(formats(), [&](const Format* format) { return equal_ignoring_case(format->name, name); });
  return found == formats().end() ? nullptr : *found;
}

const Format* detect(const Source& source, bool named) {
  const Blob head = source.head(Probe::head_size);
  if (is_apple_double(head.bytes())) {
    return nullptr;
  }
  // A file that is cut short within its magic is text too, but has no blank.
  constexpr std::size_t longest_magic = 8;
  const bool is_text =
      looks_like_text(head.bytes()) && (head.size() > longest_magic || std::ranges::any_of(head.bytes(), is_blank));
  // A probe that reads further finds a small file in memory.
  const Source file = head.size() == source.size() ? Source(source.path(), head) : source;
  const std::string_view name = source.name();
  const Format* settled_by_name = nullptr;
  // Damage must not pass as a foreign file, so a format still takes what bears its name.
  const Format* by_name_alone = nullptr;
  bool namesake = false;
  for (const Format* format : formats()) {
    Match match = probe(*format, {file, head.bytes(), named});
    if (match != Match::no && is_text && !format->is_text) {
      match = Match::namesake;
    }
    if (match == Match::certain) {
      return format;
    }
    const bool own_name = has_name_of(*format, name);
    if (settled_by_name == nullptr && match == Match::possible && (own_name || fits_any(format->shared_names, name))) {
      settled_by_name = format;
    }
    if (by_name_alone == nullptr && own_name) {
      by_name_alone = format;
    }
    namesake |= own_name && match == Match::namesake;
  }
  return settled_by_name != nullptr ? settled_by_name : namesake ? nullptr : by_name_alone;
}

}  // namespace ripkit
