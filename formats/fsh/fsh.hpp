#pragma once

#include "ripkit/format.hpp"

// EA's shape archives, and the compression and containers that they come in.
namespace ripkit::fsh {

const Format& shapes_format();
const Format& font_format();
const Format& compression_format();
const Format& big_format();
const Format& wwww_format();
const Format& crp_format();
const Format& dbpf_format();

}  // namespace ripkit::fsh
