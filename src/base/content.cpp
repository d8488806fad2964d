#include "base/content.hpp"

#include <ranges>

#include "ripkit/text.hpp"

namespace ripkit {

bool looks_like_text(Bytes head) {
  constexpr std::uint8_t dos_end_of_file = 0x1A;
  // Many probes ask, so this goes by blocks, without a branch for each byte.
  const auto is_text = [](auto block) {
    std::uint8_t controls = 0;
    for (const std::uint8_t byte : block) {
      controls |= static_cast<std::uint8_t>((byte < ' ') & ((byte < '\t') | (byte > '\r')) & (byte != dos_end_of_file));
    }
    return controls == 0;
  };
  const bool utf16 = starts_with(head, "\xFF\xFE") || starts_with(head, "\xFE\xFF");
  return utf16 || (!head.empty() && std::ranges::all_of(std::views::chunk(head, 256), is_text));
}

void require_end(const Reader& file) {
  if (!file.at_end()) {
    fail(Code::malformed, "offset {:#x}: expected the end of the file, found {}", file.offset(),
         counted(file.remaining(), "more byte"));
  }
}

}  // namespace ripkit
