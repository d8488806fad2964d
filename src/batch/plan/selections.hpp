#pragma once

#include "ripkit/document.hpp"

namespace ripkit {

/// One build of a document.
struct NamedSelection {
  Selection selection;
  /// What the names of its outputs gain: ".red.lod1". It differs for each build, in any letter case.
  std::string suffix;
};

/// The builds that `--variant` and `--lod` ask of a document; at least one. `outline` learns what is on offer.
std::vector<NamedSelection> selections_of(const Document& document, const Options& options, Outline outline);

/// Says so if a model was built in its default form, because it lacks the one that was asked for.
void note_defaults(const Document& document, Selection built, const Options& options, Diagnostics& diagnostics);

}  // namespace ripkit
