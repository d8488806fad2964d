#pragma once

#include "ripkit/options.hpp"
#include "ripkit/render.hpp"

// Each reads the text of one option, and throws Error if it is wrong.
namespace ripkit::cli {

Rgb parse_paint(std::string_view text);
ColorKey parse_color_key(std::string_view text);
Pose parse_pose(std::string_view text);
float parse_scale(std::string_view text);
void set_lod(std::string_view text, Options& options);
void set_size(std::string_view text, View& view);
void add_layer(std::string_view name, Options& options);
std::string parse_format(std::string_view name);
std::string parse_code(std::string_view name);

/// For a `text` that is none of the `choices`.
[[noreturn]] void reject_choice(std::string_view option, std::string_view text,
                                const std::vector<std::string>& choices);

}  // namespace ripkit::cli
