#include "base/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace ripkit {
namespace {

// File systems take 255 bytes. A name gains an extension, and a texture's name joins two words.
constexpr std::size_t longest_stem = 250;
constexpr std::size_t longest_name = 200;
constexpr std::size_t longest_word = 100;

bool is_windows_device(std::string_view name) {
  const std::string base = lower_case(trim(name.substr(0, name.find('.'))));
  const bool port =
      base.size() == 4 && (base.starts_with("com") || base.starts_with("lpt")) && base[3] >= '0' && base[3] <= '9';
  return port || base == "con" || base == "prn" || base == "aux" || base == "nul" || base == "conin$" ||
         base == "conout$";
}

/// Keeps both ends, and a hash of the whole so that long names stay apart.
std::string shortened(const std::string& name, std::size_t longest) {
  if (name.size() <= longest) {
    return name;
  }
  std::uint32_t hash = 0x811C9DC5;
  for (const unsigned char c : name) {
    hash = (hash ^ c) * 0x01000193;
  }
  const auto letter_start = [&](std::size_t at) {
    while ((static_cast<unsigned char>(name[at]) & 0xC0U) == 0x80) {
      --at;
    }
    return at;
  };
  return fmt::format("{}~{:08x}~{}", name.substr(0, letter_start(longest - 30)), hash,
                     name.substr(letter_start(name.size() - 16)));
}

}  // namespace

std::string legal_name(std::string_view name) {
  std::string legal = printable(name);
  std::ranges::replace_if(legal, [](char c) { return std::string_view("<>:\"/\\|?*").contains(c); }, '_');
  if (legal.empty() || legal.back() == '.' || legal.back() == ' ') {
    legal += '_';
  }
  // OUT keeps names that start like this for its own use.
  const std::string lower = lower_case(legal);
  if (is_windows_device(legal) || lower == ".replaced" || lower.starts_with(".ripkit-")) {
    legal.insert(0, "_");
  }
  return shortened(legal, longest_name);
}

std::string plain_word(std::string_view name) {
  std::string word = legal_name(name);
  std::ranges::replace_if(word, [](char c) { return c == ' ' || c == '#'; }, '_');
  if (word.front() == '-') {
    word.front() = '_';
  }
  return shortened(word, longest_word);
}

std::string uri_of(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool plain =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_' || c == '~';
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string path_of_uri(std::string_view uri) {
  std::string path;
  while (!uri.empty()) {
    const std::optional<std::int64_t> byte =
        uri.starts_with('%') && uri.size() >= 3 ? parse_integer(uri.substr(1, 2), 16) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : uri.front();
    uri.remove_prefix(byte ? 3 : 1);
  }
  return path;
}

std::string fitted_stem(const std::string& stem) { return shortened(stem, longest_stem); }

UniqueNames::UniqueNames() : key_of_(lower_case) {}

std::string UniqueNames::claim(std::string_view name, std::string_view extension) {
  std::string unique = std::string(name).append(extension);
  unsigned& uses = uses_[key_of_(unique)];
  while (++uses > 1) {
    unique = fmt::format("{}~{}{}", name, uses, extension);
    if (uses_.emplace(key_of_(unique), 1).second) {
      break;
    }
  }
  return unique;
}

}  // namespace ripkit
