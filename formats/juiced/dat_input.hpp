// A DAT as an input.
#pragma once

#include "ripkit/format.hpp"

namespace ripkit::juiced {

std::vector<Member> list_archive(Context& context);

/// A car's or a track's archive gives that car or track. Any other, or any with `--select`, gives its members.
Asset parse_archive(Context& context);

}  // namespace ripkit::juiced
