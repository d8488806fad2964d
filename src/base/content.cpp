#include "base/content.hpp"

#include "ripkit/text.hpp"

namespace ripkit {

bool looks_like_text(Bytes head) {
  constexpr std::uint8_t dos_end_of_file = 0x1A;
  const auto is_text = [](std::uint8_t byte) { return byte > ' ' || is_blank(byte) || byte == dos_end_of_file; };
  const bool utf16 = starts_with(head, "\xFF\xFE") || starts_with(head, "\xFE\xFF");
  return utf16 || (!head.empty() && std::ranges::all_of(head, is_text));
}

void require_end(const Reader& file) {
  if (!file.at_end()) {
    fail(Code::malformed, "offset {:#x}: expected the end of the file, found {}", file.offset(),
         counted(file.remaining(), "more byte"));
  }
}

}  // namespace ripkit
