#pragma once

#include "ripkit/format.hpp"
#include "xbg/moeg_tables.hpp"

namespace ripkit::xbg::moeg {

/// Nobody has established where Legion keeps its vertices and indices, or how it encodes them. This tries each
/// layout that has been proposed and takes the first to pass its checks. If none does, the error says why each failed.
std::vector<Piece> read_legion_pieces(const Tables& tables, Index lod, const Context& context);

}  // namespace ripkit::xbg::moeg
