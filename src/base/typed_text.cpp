#include "base/typed_text.hpp"

namespace ripkit {

std::string typed_text_of(Bytes bytes) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  std::string_view rest = text_of(bytes);
  std::string text;
  for (std::size_t at = 0; (at = rest.find(no_break_space)) != std::string_view::npos;) {
    text.append(rest.substr(0, at)).push_back(' ');
    rest.remove_prefix(at + no_break_space.size());
  }
  text.append(rest);
  return text;
}

}  // namespace ripkit
