// track.txt and surfaces.txt.
#include <array>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/attempt.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "ripkit/limits.hpp"
#include "vdrift/scene/track.hpp"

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

/// A file that is not text is left out. A number that cannot be read fails the track, as it does in the input.
void read_beside(std::string_view name, const LinkContext& context, const std::string& home,
                 void (*read)(const Config&, TrackInfo&), TrackInfo& info) {
  const std::optional<Source> file = context.companions.find(name, {home});
  Config config;
  const auto link = [&] { config = link_config(read_config_file(*file), context, {home}); };
  if (file && try_piece(file->name(), context.diagnostics, link, {.code = Code::bad_companion})) {
    within(file->name(), [&] { read(config, info); });
  }
}

}  // namespace

TrackInfo link_track_info(const ConfigFile* settings, const LinkContext& context, const std::string& home) {
  TrackInfo info;
  if (settings != nullptr) {
    read_settings(link_config(*settings, context, {home}), info);
  } else {
    read_beside("track.txt", context, home, read_settings, info);
  }
  read_beside("surfaces.txt", context, home, read_surfaces, info);
  return info;
}

}  // namespace ripkit::vdrift
