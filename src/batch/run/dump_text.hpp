#pragma once

#include "ripkit/batch.hpp"

// The pieces that `dump` prints. The members of a container go between its section and its messages.
namespace ripkit {

/// The lines, items or members that a list gets before it is cut.
constexpr std::size_t dump_screenful = 20;

enum class DumpDetail {
  /// What a file is and what it offers, as for a member.
  summary,
  /// Also what it consists of, with long lists cut.
  screenful,
  everything
};

/// `section` describes a file, inside `depth` containers.
std::string text_of_file(const Section& section, std::size_t depth, DumpDetail detail);
/// Whether its summary has names for `--select`, `--variant` or `--pose`, so that it must not be left out.
bool offers_choices(const Section& section);
/// For the members that get no summary.
std::string text_of_other_members(const std::vector<std::string>& names, std::size_t depth);
std::string text_of_messages(std::span<const Message> messages, bool verbose);

}  // namespace ripkit
