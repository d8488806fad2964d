#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ripkit {

/// Valid UTF-8 with control characters spelled out, so that text from a file cannot act on a terminal.
std::string printable(std::string_view text);

/// "1 room", "2 rooms".
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

/// The one of `candidates` that takes the fewest changes of a letter to become `text`, in any letter case. Nothing if
/// each takes more than `most_changes`.
std::optional<std::string_view> nearest(std::string_view text, std::span<const std::string> candidates,
                                        std::size_t most_changes);

/// Counts by file extension, the commonest first: "12 .txt, 3 without extension".
std::string list_counts(const std::map<std::string, std::size_t>& by_extension);

}  // namespace ripkit
