#pragma once

#include "ea/files/crp_tree.hpp"
#include "ripkit/document.hpp"

namespace ripkit::ea {

/// The model is the subject of an archive and so lies inside it. This is the way to the archive's neighbours.
inline SearchPath beside_crp() { return {".."}; }

/// Also for a showroom.
std::unique_ptr<Document> make_crp_car(const Source& source, CrpTree tree);
std::unique_ptr<Document> make_crp_track(const Source& source, CrpTree tree);

}  // namespace ripkit::ea
