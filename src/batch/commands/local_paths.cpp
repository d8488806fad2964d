#include "batch/commands/local_paths.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/paths.hpp"
#include "io/system.hpp"

namespace ripkit {
namespace {

constexpr std::string_view before_a_path = " '\"(";
constexpr std::string_view after_a_path = " '\"),;:";

/// On any system, since a name may come from a game's file.
bool starts_as_absolute(std::string_view text) {
  const bool has_drive = text.size() > 2 && text[1] == ':' && (text[2] == '/' || text[2] == '\\');
  return has_drive || text.starts_with("\\\\") || (text.size() > 1 && text[0] == '/' && text[1] != ' ');
}

}  // namespace

void LocalPaths::add_root(std::string_view root) {
  for (const std::string& spelling : {std::string(root), absolute_path(root), real_path(root)}) {
    std::string relative = ".";
    for (std::string_view folder = spelling; folder != parent_of(folder); folder = parent_of(folder)) {
      short_names_.emplace(folder, relative);
      relative = relative == "." ? ".." : relative + "/..";
    }
  }
}

void LocalPaths::add_folder(std::string_view folder) {
  for (const std::string& spelling : {absolute_path(folder), real_path(folder)}) {
    const auto holds_it = [&](const auto& known) { return known.second == "." && lies_in(spelling, known.first); };
    if (std::ranges::none_of(short_names_, holds_it)) {
      short_names_.emplace(spelling, "…/" + std::string(last_part_of(spelling)));
    }
  }
}

std::string LocalPaths::hidden_in(std::string_view text) const {
  std::string result;
  for (std::size_t i = 0; i < text.size();) {
    if ((i == 0 || before_a_path.contains(text[i - 1])) && starts_as_absolute(text.substr(i))) {
      i += replace_path(text.substr(i), result);
    } else {
      result += text[i++];
    }
  }
  return result;
}

/// Writes what stands for the folder that `text` starts with, and gives that folder's length.
std::size_t LocalPaths::replace_path(std::string_view text, std::string& result) const {
  for (const auto& [folder, name] : short_names_) {
    if (!text.starts_with(folder)) {
      continue;
    }
    const std::string_view rest = text.substr(folder.size());
    if (name == "." && rest.starts_with('/')) {
      return folder.size() + 1;
    }
    if (rest.empty() || rest.starts_with('/') || after_a_path.contains(rest.front())) {
      result += name == "." ? "the input folder" : name;
      return folder.size();
    }
  }
  const std::string_view word = text.substr(0, text.find(' '));
  result += "…/";
  return word.size() - file_name(word).size();
}

}  // namespace ripkit
