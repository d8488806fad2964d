#include "juiced/files/tdf.hpp"

#include "base/content.hpp"
#include "base/text.hpp"
#include "juiced/files/fields.hpp"
#include "ripkit/limits.hpp"

namespace ripkit::juiced {
namespace {

constexpr std::uint32_t dry_day = 1;

std::string replace_extension(const std::string& name, std::string_view old, std::string_view replacement) {
  const bool has_old = equal_ignoring_case(file_extension(name), old);
  return has_old ? name.substr(0, name.size() - old.size()) + std::string(replacement) : name;
}

Route read_route(Reader& file, Outline outline) {
  Route route{replace_extension(read_name(file, "route name"), ".wld", "")};
  outline.set("name", route.name);
  for (std::uint32_t left = file.count(name_size + 8, "entry count"); left > 0; --left) {
    const std::uint32_t hidden = file.u32("hidden mask");
    file.u32("reflected mask");
    route.entries.push_back(
        {replace_extension(read_name(file, "entry name"), ".lyr", ".d8g"), (hidden & dry_day) == 0});
    outline.child(route.entries.back().file).set("hidden mask", hidden);
  }
  return route;
}

}  // namespace

Track read_tdf(const Blob& bytes, Outline outline) {
  Reader file = reader_of(bytes, outline);
  Track track{read_name(file, "track name")};
  outline.set("track", track.name);
  const std::uint32_t count = file.count(name_size + 4, "route count");
  check_limit(count, limits::juiced_routes, "routes");
  track.routes = read_each(file, count, "route", outline, [&](Outline own) { return read_route(file, own); });
  require_end(file);
  return track;
}

}  // namespace ripkit::juiced
