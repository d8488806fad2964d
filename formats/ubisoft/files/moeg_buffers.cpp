#include "ubisoft/files/moeg_buffers.hpp"

#include <ranges>

#include "base/round_up.hpp"
#include "ubisoft/files/self_check.hpp"

namespace ripkit::ubisoft::moeg {
namespace {

struct BlockSizes {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
};

BlockSizes sizes_of(const Lod& lod) {
  BlockSizes sizes;
  for (const MeshRecord& mesh : lod) {
    const DrawRecord& draw = mesh.whole;
    const std::uint64_t count = std::max(draw.vertex_count, draw.highest + 1U);
    sizes.vertices = std::max(sizes.vertices, draw.vertex_offset + count * mesh.stride);
    sizes.indices = std::max(sizes.indices, 2 * (draw.first_index + draw.index_count));
  }
  return sizes;
}

/// Moves `file` past the two blocks that `lod` needs, each with its size in front, if there are such.
std::optional<Buffers> search_blocks(Reader& file, const Lod& lod, Order order) {
  const BlockSizes sizes = sizes_of(lod);
  const bool swapped = order == Order::indices_first;
  const std::uint64_t first = swapped ? sizes.indices : sizes.vertices;
  const std::uint64_t second = swapped ? sizes.vertices : sizes.indices;
  const std::uint64_t padded = round_up(first, 4);
  for (std::uint64_t start = round_up(file.position(), 4); start + 8 + padded + second <= file.size(); start += 4) {
    if (file.at(start).u32() == first && file.at(start + 4 + padded).u32() == second) {
      Stream blocks(file.at(start));
      const Buffers found{blocks.block("vertices"), blocks.block("indices")};
      file = blocks.reader();
      return swapped ? Buffers{found.indices, found.vertices} : found;
    }
  }
  return std::nullopt;
}

BufferList search_buffers(Reader file, std::span<const Lod> lods, Order order) {
  BufferList buffers;
  for (const Lod& lod : lods) {
    buffers.push_back(search_blocks(file, lod, order));
  }
  return buffers;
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

Placement walk_to_buffers(const MeshTable& records, Game game) {
  Stream file = records.rest;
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
  if (std::uint64_t{external} + count != records.lods.size()) {
    refuse("buffer", "{} buffers here and {} in the .xbgmip do not make {} levels of detail", count, external,
           records.lods.size());
  }
  Placement placement{records.lods, read_buffers(file, count, game)};
  placement.buffers.insert(placement.buffers.begin(), external, std::nullopt);
  if (game == Game::watch_dogs && external > 0 && file.u32(".xbgmip count") > 0) {
    file.skip_words(3, ".xbgmip size and hash");
    placement.mip_path = file.string(".xbgmip path");
  }
  return placement;
}

}  // namespace

Placement read_placement(const MeshTable& records, Game game) {
  const auto walk_or_search = [&](bool searches) {
    return searches ? search_placement(records, Order::vertices_first) : walk_to_buffers(records, game);
  };
  return read_either(game != Game::watch_dogs, walk_or_search);
}

Placement search_placement(const MeshTable& records, Order order) {
  BufferList buffers = search_buffers(Stream(records.rest).reader(), records.lods, order);
  // Only leading levels can be in the .xbgmip, so the last one has to be here.
  if (!buffers.back()) {
    refuse("buffer", "there are no blocks of the sizes that the mesh records imply");
  }
  return {records.lods, std::move(buffers), order};
}

Placement read_packed_placement(const MeshTable& records) {
  std::vector<Lod> lods = records.lods;
  std::uint64_t indices = 0;
  std::uint64_t vertex_bytes = 0;
  for (Lod& meshes : lods) {
    for (MeshRecord& mesh : meshes) {
      for (Range& range : mesh.ranges) {
        if (range.draw.first_index < mesh.whole.first_index) {
          refuse("indices", "a range starts before its mesh");
        }
        range.draw.first_index += indices - mesh.whole.first_index;
        range.draw.vertex_offset = vertex_bytes;
      }
      mesh.whole.first_index = indices;
      mesh.whole.vertex_offset = vertex_bytes;
      indices += mesh.whole.index_count;
      vertex_bytes += std::uint64_t{mesh.whole.vertex_count} * mesh.stride;
    }
  }
  Reader file = Stream(records.rest).aligned(4);
  file.skip(32, "the buffers' header");
  const Reader index_block = file.records(indices, 2, "indices");
  const Reader vertex_block = file.take(vertex_bytes, "vertices");
  return {std::move(lods), BufferList(records.lods.size(), Buffers{vertex_block, index_block})};
}

MipFile read_mip(const Blob& bytes, std::span<const Lod> external, Game game, Order order) {
  Stream file{Reader(bytes.bytes())};
  file.reader().expect("PIMG", "magic");
  file.skip_words(2, "version");
  if (const std::uint32_t count = file.u32("buffer count"); count != external.size()) {
    refuse("buffer", "it has {} buffers, but the model lacks {}", count, external.size());
  }
  BufferList buffers = game == Game::watch_dogs ? read_buffers(file, external.size(), game)
                                                : search_buffers(file.reader(), external, order);
  for (auto&& [found, lod] : std::views::zip(buffers, external)) {
    if (const BlockSizes sizes = sizes_of(lod);
        found && (found->vertices.size() < sizes.vertices || found->indices.size() < sizes.indices)) {
      found.reset();
    }
  }
  return {bytes, std::move(buffers)};
}

}  // namespace ripkit::ubisoft::moeg
