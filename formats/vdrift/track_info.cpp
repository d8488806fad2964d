#include "vdrift/track_info.hpp"

#include <array>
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

void read_settings(const Config& file, TrackInfo& info) {
  const auto numbered = [&](std::string_view key, Index number) {
    return file.vector(fmt::format("{} {}", key, number));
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
  const float elevation = file.number("sun elevation", 50);
  const float azimuth = file.number("sun azimuth", 200);
  info.extras.emplace_back("sun", Object{{"elevation", elevation}, {"azimuth", azimuth}});
}

/// Our name for each, and the game's.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> surface_settings{{
    {"bump_wavelength", "bumpwavelength"},
    {"bump_amplitude", "bumpamplitude"},
    {"friction_non_tread", "frictionnontread"},
    {"friction_tread", "frictiontread"},
    {"rolling_resistance", "rollresistancecoefficient"},
    {"rolling_drag", "rollingdrag"},
}};

void read_surfaces(const Config& file, TrackInfo& info) {
  Array surfaces;
  for (const auto& [key, surface] : file.sections) {
    if (key.starts_with("surface")) {
      check_limit(surface.text("type").size(), limits::name_bytes, "bytes in the type of a surface");
      const std::string& type =
          info.surface_types.emplace_back(surface.has("type") ? lower_case(surface.text("type")) : "none");
      Object physics{{"type", type}};
      for (const auto& [name, setting] : surface_settings) {
        physics.emplace_back(name, surface.number(setting));
      }
      surfaces.emplace_back(std::move(physics));
    }
  }
  info.extras.emplace_back("surfaces", std::move(surfaces));
}

/// A file that is no such text is left out. A number that cannot be read fails the track, as it does in the input.
void read_beside(const Source& file, const Context& context, const std::string& home,
                 void (*read)(const Config&, TrackInfo&), TrackInfo& info) {
  std::optional<Config> config;
  try_companion(file.name(), context.diagnostics, [&] { config = read_config(file, context, {home}); });
  if (config) {
    within(file.name(), [&] { read(*config, info); });
  }
}

}  // namespace

TrackInfo read_track_info(const std::optional<Source>& track_file, const Context& context, const std::string& home) {
  TrackInfo info;
  if (track_file && track_file->path() == context.source.path()) {
    read_settings(read_config(*track_file, context, {home}), info);
  } else if (track_file) {
    read_beside(*track_file, context, home, read_settings, info);
  }
  if (const std::optional<Source> surfaces = context.companions.find("surfaces.txt", {home})) {
    read_beside(*surfaces, context, home, read_surfaces, info);
  }
  return info;
}

}  // namespace ripkit::vdrift
