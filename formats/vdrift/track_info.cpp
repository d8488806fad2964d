#include "vdrift/track_info.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/companion.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/config.hpp"
#include "vdrift/roads.hpp"

namespace ripkit::vdrift {
namespace {

void read_settings(const Config& file, Diagnostics& diagnostics, TrackInfo& info) {
  const auto numbered = [&](std::string_view key, Index number) {
    return glm::vec3(file.vector(fmt::format("{} {}", key, number), glm::vec4(0), diagnostics));
  };
  info.cull_faces = file.flag("cull faces", true);
  for (Index i = 0; file.has(fmt::format("start position {}", i)); ++i) {
    // The car heads 180 degrees past this angle, counted from +X; a spawn faces its +Z, which is 90 more.
    const float turn = glm::radians(numbered("start orientation", i).y + 270);
    info.starts.push_back({from_road_axes(numbered("start position", i)), glm::angleAxis(turn, glm::vec3(0, 1, 0))});
  }
  Array timing_lines;
  for (Index i = 0; file.has(fmt::format("lap sequence {}", i)); ++i) {
    const glm::vec3 line = numbered("lap sequence", i);
    timing_lines.emplace_back(Object{{"road", line.x}, {"patch", line.y}});
  }
  info.extras.emplace_back("timing_lines", std::move(timing_lines));
  info.extras.emplace_back(
      "sun", Object{{"elevation", file.number("sun elevation", 50)}, {"azimuth", file.number("sun azimuth", 200)}});
}

void read_surfaces(const Config& file, TrackInfo& info) {
  Array surfaces;
  for (const auto& [key, surface] : file.sections) {
    if (key.starts_with("surface")) {
      check_limit(surface.text("type").size(), limits::name_bytes, "bytes in the type of a surface");
      const std::string& type =
          info.surface_types.emplace_back(surface.has("type") ? lower_case(surface.text("type")) : "none");
      surfaces.emplace_back(Object{{"type", type},
                                   {"bump_wavelength", surface.number("bumpwavelength")},
                                   {"bump_amplitude", surface.number("bumpamplitude")},
                                   {"friction_non_tread", surface.number("frictionnontread")},
                                   {"friction_tread", surface.number("frictiontread")},
                                   {"rolling_resistance", surface.number("rollresistancecoefficient")},
                                   {"rolling_drag", surface.number("rollingdrag")}});
    }
  }
  info.extras.emplace_back("surfaces", std::move(surfaces));
}

}  // namespace

TrackInfo read_track_info(const std::optional<Source>& track_file, const Context& context, const std::string& home) {
  TrackInfo info;
  if (track_file) {
    const auto read = [&] { read_settings(read_config(*track_file, context, {home}), context.diagnostics, info); };
    if (track_file->path() == context.source.path()) {
      read();
    } else {
      try_companion(track_file->name(), context.diagnostics, read);
    }
  }
  if (const std::optional<Source> surfaces = context.companions.find("surfaces.txt", {home})) {
    try_companion(surfaces->name(), context.diagnostics,
                  [&] { read_surfaces(read_config(*surfaces, context, {home}), info); });
  }
  return info;
}

}  // namespace ripkit::vdrift
