#pragma once

#include <algorithm>
#include <optional>

#include "base/fail.hpp"
#include "ripkit/limits.hpp"

// Most versions are known only from descriptions, so a file has to prove that it was read rightly.
namespace ripkit::ubisoft {

struct Fault {
  std::string_view check;
  std::string detail;

  std::string text() const { return fmt::format("self-check '{}' failed: {}", check, detail); }
};

template <typename... Args>
[[noreturn]] void refuse(std::string_view check, fmt::format_string<Args...> detail, Args&&... args) {
  throw Error(Code::malformed, Fault{check, fmt::format(detail, std::forward<Args>(args)...)}.text());
}

/// Whether a failed check refuses the file. Where the layout is certain, it only shows that a mod tool was careless.
enum class Strictness { refuse, warn };

inline void report(const std::optional<Fault>& fault, Strictness strictness, Diagnostics& diagnostics) {
  if (fault && strictness == Strictness::refuse) {
    throw Error(Code::malformed, fault->text());
  }
  if (fault) {
    diagnostics.warn(Code::malformed, fault->text());
  }
}

/// Draws may overlap, so this limit keeps the work linear in the size of the file.
inline void check_reuse(std::uint64_t drawn, std::uint64_t stored) {
  check_limit(drawn - std::min(drawn, stored), limits::xbg_reused_indices, "indices or vertices drawn twice");
}

/// `kind` names the items in the error for an index that is out of range.
template <typename Item>
const Item& item_of(const std::vector<Item>& items, std::size_t index, std::string_view kind) {
  if (index >= items.size()) {
    refuse("references", "a draw uses {} {}, but there are {}", kind, index, items.size());
  }
  return items[index];
}

}  // namespace ripkit::ubisoft
