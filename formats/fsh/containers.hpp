#pragma once

#include "ripkit/format.hpp"

// The containers that shape archives come in. Each has a source file of its own.
namespace ripkit::fsh {

Match probe_big(const Probe& file);
std::vector<Member> list_big(Context& context);

Match probe_wwww(const Probe& file);
std::vector<Member> list_wwww(Context& context);

Match probe_crp(const Probe& file);
std::vector<Member> list_crp(Context& context);
Asset parse_crp(Context& context);

Match probe_dbpf(const Probe& file);
std::vector<Member> list_dbpf(Context& context);

}  // namespace ripkit::fsh
