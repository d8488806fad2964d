#include "base/reader.hpp"

#include <limits>

#include "base/text.hpp"

namespace ripkit {

std::uint32_t Reader::u24(std::string_view field) {
  const std::uint8_t* part = advance(3, field);
  const std::uint32_t value = order_ == std::endian::little ? part[0] | part[1] << 8U | part[2] << 16U
                                                            : part[2] | part[1] << 8U | part[0] << 16U;
  log(field, value);
  return value;
}

std::uint32_t Reader::count(std::size_t item_size, std::string_view field) {
  const std::uint32_t value = u32(field);
  if (std::uint64_t{value} * item_size > remaining()) {
    reject(Code::truncated, "{} is {}, but only {} bytes follow", field, value, remaining());
  }
  return value;
}

std::string_view Reader::text(std::uint64_t size, std::string_view field) {
  const std::string_view padded = chars_of({advance(size, field), static_cast<std::size_t>(size)});
  const std::string_view value = padded.substr(0, padded.find('\0'));
  log(field, value);
  return value;
}

std::string_view Reader::c_string(std::string_view field) {
  return text(std::min(chars_of(rest()).find('\0'), remaining()) + 1, field);
}

void Reader::expect(std::string_view magic, std::string_view field) {
  const std::string_view found = chars_of({advance(magic.size(), field), magic.size()});
  log(field, found);
  if (found != magic) {
    reject(Code::malformed, "expected {} '{}', found '{}'", field, printable(magic), printable(found));
  }
}

Reader Reader::records(std::uint64_t count, std::uint64_t size, std::string_view what) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  return take(size != 0 && count > most / size ? most : count * size, what);
}

void Reader::throw_truncated(std::uint64_t offset, std::uint64_t size, std::uint64_t left, std::string_view what) {
  const std::string lack =
      offset == 0 && left == 0 ? "the data is empty" : fmt::format("only {} {} left", left, left == 1 ? "is" : "are");
  fail(Code::truncated, "offset {:#x}: expected {} for {}, but {}", offset, counted(size, "byte"),
       what.empty() ? "the next field" : what, lack);
}

void Reader::throw_outside(std::uint64_t position, std::string_view what) const {
  fail(Code::truncated, "offset {:#x}: expected {} there, but the data ends at {:#x}", origin_ + position,
       what.empty() ? "data" : what, origin_ + bytes_.size());
}

}  // namespace ripkit
