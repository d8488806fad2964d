#include "hardware/n64/cartridge.hpp"

#include "base/reader.hpp"
#include "base/text.hpp"

namespace ripkit::n64 {
namespace {

struct ByteOrder {
  std::string_view name;
  std::string_view magic;
  /// The bytes of each group of this size are reversed.
  std::size_t group;
};

constexpr std::array<ByteOrder, 3> byte_orders{
    {{"z64", "\x80\x37\x12\x40", 1}, {"v64", "\x37\x80\x40\x12", 2}, {"n64", "\x40\x12\x37\x80", 4}}};

auto find_byte_order(Bytes head) {
  return std::ranges::find_if(byte_orders, [&](const ByteOrder& order) { return starts_with(head, order.magic); });
}

Source unswapped(const Source& file, std::size_t group) {
  return {file.path(), file.size() / group * group, [file, group](std::uint64_t offset, std::size_t size) {
            const std::size_t lead = offset % group;
            const Blob stored = file.read(offset - lead, (lead + size + group - 1) / group * group);
            Buffer bytes(size);
            for (std::size_t i = 0; i < size; ++i) {
              bytes[i] = stored.bytes()[(lead + i) ^ (group - 1)];
            }
            return Blob::own(std::move(bytes));
          }};
}

}  // namespace

bool is_cartridge(Bytes head) { return find_byte_order(head) != byte_orders.end(); }

Cartridge open_cartridge(const Source& file) {
  const auto order = find_byte_order(file.head(4).bytes());
  if (order == byte_orders.end()) {
    fail(Code::malformed, "offset 0x0: expected the signature of a Nintendo 64 cartridge");
  }
  const Source rom = order->group == 1 ? file : unswapped(file, order->group);
  const Blob start = rom.head(0x40);
  Reader header = Reader(start.bytes()).at(0x20, "the title");
  const std::string_view title = trim(header.text(20, "title"));
  header.seek(0x3B, "the game code");
  return {rom, order->name, printable(title), printable(header.text(4, "game code")), header.u8("revision")};
}

}  // namespace ripkit::n64
