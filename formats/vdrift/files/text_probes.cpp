#include "vdrift/files/text_probes.hpp"

#include <algorithm>

#include "base/reader.hpp"
#include "base/typed_text.hpp"
#include "vdrift/files/config_file.hpp"
#include "vdrift/files/object_list.hpp"

namespace ripkit::vdrift {
namespace {

bool holds_settings(std::string_view text) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(std::array{"cull faces", "start position 0", "lap sequences"},
                             [&](std::string_view key) { return lower.contains(key); });
}

}  // namespace

TrackEntry track_entry_of(const Source& source) {
  const std::string text = typed_text_of(source.head(Probe::head_size).bytes());
  if (equal_ignoring_case(source.name(), "objects.txt") || opens_section(text, {"object"})) {
    return TrackEntry::sections;
  }
  const bool is_settings =
      match_object_list(text) == Match::no && (equal_ignoring_case(source.name(), "track.txt") || holds_settings(text));
  return is_settings ? TrackEntry::settings : TrackEntry::list;
}

Match probe_car(const Probe& file) {
  // Apple's compiled asset catalogues.
  if (starts_with(file.head, "BOMStore")) {
    return Match::namesake;
  }
  // The wheels may lie past the head. Only a file that starts as a car does is read further.
  constexpr std::uint64_t longest_search = 65536;
  const bool is_car = opens_section(chars_of(file.head), {"body", "engine", "camera", "wheel", "wheel-fl"}) &&
                      opens_section(chars_of(file.source.head(longest_search).bytes()), {"wheel.fl", "wheel-fl"});
  return is_car ? Match::certain : Match::no;
}

Match probe_track(const Probe& file) {
  const std::string& path = file.source.path();
  if (matches_wildcard("*/objects/list.txt", path) || matches_wildcard("*/objects/objects.txt", path)) {
    return Match::possible;
  }
  if (chars_of(file.head).contains('\0')) {
    // A track.txt that Windows saved as UTF-16 should get an error, and not pass as a foreign file.
    return chars_of(file.head).starts_with("\xFF\xFE") && matches_wildcard("*/tracks/*/track.txt", path)
               ? Match::possible
               : Match::no;
  }
  const std::string text = typed_text_of(file.head);
  if (const Match as_list = match_object_list(text); as_list != Match::no) {
    return as_list;
  }
  const bool fits_name =
      equal_ignoring_case(file.source.name(), "track.txt") ? holds_settings(text) : opens_section(text, {"object"});
  return fits_name ? Match::possible : Match::no;
}

Match probe_roads(const Probe& file) {
  const std::string_view head = chars_of(file.head);
  const bool only_numbers = head.find_first_not_of("0123456789+-.eE \t\r\n\xEF\xBB\xBF") == std::string_view::npos;
  return only_numbers && !head.empty() ? Match::possible : Match::no;
}

}  // namespace ripkit::vdrift
