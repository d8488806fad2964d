#include "xbg/moeg_buffers.hpp"

#include "base/attempt.hpp"
#include "base/round_up.hpp"
#include "base/text.hpp"
#include "xbg/checks.hpp"
#include "xbg/game_tree.hpp"

namespace ripkit::xbg::moeg {
namespace {

struct Sizes {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
};

Sizes sizes_of(const Lod& lod) {
  Sizes sizes;
  for (const MeshRecord& mesh : lod) {
    const DrawRecord& draw = mesh.whole;
    const std::uint64_t count = std::max(draw.vertex_count, draw.highest + 1U);
    sizes.vertices = std::max(sizes.vertices, draw.vertex_offset + count * mesh.stride);
    sizes.indices = std::max(sizes.indices, 2 * (draw.first_index + draw.index_count));
  }
  return sizes;
}

/// Moves `file` behind two blocks of these sizes, each with its size in front, if there are such.
std::optional<std::array<Reader, 2>> search_blocks(Reader& file, std::uint64_t first, std::uint64_t second) {
  const std::uint64_t padded = round_up(first, 4);
  for (std::uint64_t start = round_up(file.position(), 4); start + 8 + padded + second <= file.size(); start += 4) {
    if (file.at(start).u32() == first && file.at(start + 4 + padded).u32() == second) {
      Stream blocks(file.at(start));
      const std::array found{blocks.block("vertices"), blocks.block("indices")};
      file = blocks.reader();
      return found;
    }
  }
  return std::nullopt;
}

BufferList read_buffers(Stream& file, std::size_t count, Game game) {
  BufferList buffers(count);
  for (std::optional<Buffers>& entry : buffers) {
    if (game != Game::watch_dogs) {
      file.u16("unknown");
    }
    entry = Buffers{file.block("vertices"), file.block("indices")};
  }
  return buffers;
}

Embedded walk_embedded(Stream file, std::size_t lod_count, Game game) {
  if (game == Game::watch_dogs_2) {
    if (file.u32("unknown block") != 0) {
      file.reader().reject(Code::unsupported, "a block of unknown layout lies in front of the buffers");
    }
    if (const std::uint32_t count = file.u32("unknown count"); count != 0) {
      file.reader().records(count, 128, "unknown records");
      file.aligned(16);
    }
  }
  const std::uint32_t external = file.u32("LODs in the .xbgmip");
  const std::uint32_t stored = file.u32("buffer count");
  const std::uint32_t count = game == Game::watch_dogs_2 && external == 0 && stored == 0 ? 1 : stored;
  if (std::uint64_t{external} + count != lod_count) {
    refuse({"buffer", fmt::format("{} buffers here and {} in the .xbgmip do not make {} levels of detail", count,
                                  external, lod_count)});
  }
  Embedded embedded{read_buffers(file, count, game)};
  embedded.buffers.insert(embedded.buffers.begin(), external, std::nullopt);
  if (game == Game::watch_dogs && external > 0 && file.u32(".xbgmip count") > 0) {
    file.skip_words(3, ".xbgmip size and hash");
    embedded.mip_path = file.string(".xbgmip path");
  }
  return embedded;
}

Buffers read_mip(Bytes bytes, std::span<const Lod> external, Index wanted, Game game, Order order) {
  Stream file{Reader(bytes)};
  file.reader().expect("PIMG", "magic");
  file.skip_words(2, "version");
  if (const std::uint32_t count = file.u32("buffer count"); count != external.size()) {
    refuse({"buffer", fmt::format("it has {} buffers, but the model lacks {}", count, external.size())});
  }
  const std::optional<Buffers> found = game == Game::watch_dogs
                                           ? read_buffers(file, external.size(), game)[wanted]
                                           : search_buffers(file.reader(), external, order)[wanted];
  if (const Sizes sizes = sizes_of(external[wanted]);
      !found || found->vertices.size() < sizes.vertices || found->indices.size() < sizes.indices) {
    refuse({"buffer", fmt::format("it has no buffer of the size that LOD {} needs", wanted)});
  }
  return *found;
}

}  // namespace

BufferList search_buffers(Reader file, std::span<const Lod> lods, Order order) {
  BufferList buffers;
  for (const Lod& lod : lods) {
    const Sizes sizes = sizes_of(lod);
    const bool swapped = order == Order::indices_first;
    const auto blocks = swapped ? search_blocks(file, sizes.indices, sizes.vertices)
                                : search_blocks(file, sizes.vertices, sizes.indices);
    buffers.push_back(
        blocks.transform([&](const auto& pair) { return Buffers{pair[swapped ? 1 : 0], pair[swapped ? 0 : 1]}; }));
  }
  return buffers;
}

Embedded read_embedded(const Records& records, Game game) {
  auto walked = attempt([&] { return walk_embedded(records.rest, records.lods.size(), game); });
  if (walked) {
    return std::move(*walked);
  }
  if (game != Game::watch_dogs) {
    // Only leading levels can be elsewhere, so the last one has to turn up.
    BufferList found = search_buffers(Stream(records.rest).reader(), records.lods, Order::vertices_first);
    if (found.back()) {
      return {std::move(found)};
    }
  }
  throw Error(walked.error());
}

LodBuffers open_level(const Embedded& embedded, std::span<const Lod> lods, Index wanted, Game game, Order order,
                      const Context& context) {
  const BufferList& buffers = embedded.buffers;
  if (buffers[wanted]) {
    return {wanted, *buffers[wanted]};
  }
  const auto is_here = [](const std::optional<Buffers>& entry) { return entry.has_value(); };
  const Index first_here = std::ranges::find_if(buffers, is_here) - buffers.begin();
  if (first_here < wanted) {
    refuse({"buffer", fmt::format("there is none of the size that LOD {} needs", wanted)});
  }

  const std::string name = std::string(file_stem(context.source.name())) + ".high.xbgmip";
  std::optional<Source> source = find_in_tree(context.companions, embedded.mip_path);
  source = source ? source : context.companions.find(name, {""});
  Message fault{Level::warning, Code::missing_companion,
                fmt::format("{} not found; {}", embedded.mip_path.empty() ? name : embedded.mip_path,
                            describe_tree(context.companions))};
  if (source) {
    try {
      const Blob bytes = source->read();
      return {wanted, read_mip(bytes.bytes(), lods.first(first_here), wanted, game, order), bytes};
    } catch (const Error& error) {
      fault = {Level::warning, Code::bad_companion, fmt::format("{} is left out: {}", source->name(), error.what())};
    }
  }
  if (first_here == buffers.size()) {
    fail(fault.code, "all the geometry is in another file: {}", fault.text);
  }
  context.diagnostics.warn(fault.code,
                           fmt::format("LOD {} is exported instead of LOD {}: {}", first_here, wanted, fault.text));
  return {first_here, *buffers[first_here]};
}

}  // namespace ripkit::xbg::moeg
