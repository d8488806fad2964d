#pragma once

#include "ripkit/format.hpp"

// The containers that shape archives come in. Each has a source file of its own.
namespace ripkit::ea {

Match probe_big(const Probe& file);
std::vector<Member> list_big(const ReadContext& context);

Match probe_wwww(const Probe& file);
std::vector<Member> list_wwww(const ReadContext& context);

Match probe_crp(const Probe& file);
std::vector<Member> list_crp(const ReadContext& context);

Match probe_dbpf(const Probe& file);
/// The name of a member that holds a PNG, packed or not, ends in ".png".
std::vector<Member> list_dbpf(const ReadContext& context);

}  // namespace ripkit::ea
