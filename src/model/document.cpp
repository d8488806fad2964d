#include "ripkit/document.hpp"

#include <fmt/core.h>

#include <utility>

namespace ripkit {

BuildOptions::BuildOptions(const Options& options)
    : layers(options.layers),
      paint(options.paint),
      lift_decals(options.lift_decals),
      mips(options.mips),
      ea{options.color_key, options.palette, options.mips},
      zelda{options.bake_lighting, options.animations} {}

bool BuildContext::wants(Layer layer, std::string_view what) const {
  const std::string option = fmt::format("--with {}", layer_names.at(std::to_underlying(layer)));
  if (options.layers.contains(layer)) {
    diagnostics.mark_applied(option);
    return true;
  }
  diagnostics.note(Code::left_out, fmt::format("left out: {} (add {})", what, option));
  return false;
}

}  // namespace ripkit
