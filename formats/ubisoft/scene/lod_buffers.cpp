#include "ubisoft/scene/lod_buffers.hpp"

#include "ubisoft/files/self_check.hpp"

namespace ripkit::ubisoft::moeg {

LodBuffers::LodBuffers(const File& file, Placement placement, const Link& mip)
    : placement_(std::move(placement)),
      mip_(mip,
           [&file, count = placement_.external_count(), order = placement_.order](const Source& source, Diagnostics&) {
             return read_mip(source.read(), std::span(file.records.lods).first(count), file.game, order);
           }) {}

LodView LodBuffers::open(Index wanted, Diagnostics& diagnostics) const {
  const Lod& meshes = placement_.lods.at(wanted);
  if (const std::optional<Buffers>& buffers = placement_.buffers[wanted]) {
    return {meshes, *buffers};
  }
  const Index best_here = placement_.external_count();
  if (best_here < wanted) {
    refuse("buffer", "there is none of the size that LOD {} needs", wanted);
  }
  Diagnostics losses;
  if (const MipFile* mip = mip_.get(losses)) {
    if (const std::optional<Buffers>& buffers = mip->buffers[wanted]) {
      return {meshes, *buffers};
    }
    const std::string name(mip_.file().value().name());
    const Fault fault{"buffer", fmt::format("it has no buffer of the size that LOD {} needs", wanted)};
    losses.warn(Code::bad_companion, fmt::format("{} is left out: {}", name, fault.text()), name);
  }
  const Message& loss = losses.messages().front();
  if (best_here == placement_.lods.size()) {
    fail(loss.code, "all the geometry is in another file: {}", loss.text);
  }
  diagnostics.warn(loss.code, fmt::format("LOD {} is exported instead of LOD {}: {}", best_here, wanted, loss.text),
                   loss.subject);
  return {placement_.lods[best_here], placement_.buffers[best_here].value()};
}

}  // namespace ripkit::ubisoft::moeg
