#pragma once

#include "ripkit/format.hpp"

// The containers that shape archives come in. Each has a source file of its own.
namespace ripkit::ea {

/// A container whose directory has been read.
struct Container {
  std::vector<Member> members;
  /// As Archive::rewritten().
  PlainArchive::Rewrite rewrite;
};

Match probe_big(const Probe& file);
Container read_big(const ReadContext& context);

Match probe_wwww(const Probe& file);
Container read_wwww(const ReadContext& context);

Match probe_crp(const Probe& file);
Container read_crp(const ReadContext& context);

Match probe_dbpf(const Probe& file);
/// The name of a member that holds a PNG, packed or not, ends in ".png".
Container read_dbpf(const ReadContext& context);

}  // namespace ripkit::ea
