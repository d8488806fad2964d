#pragma once

#include "builders/ubisoft/figure.hpp"
#include "builders/writer.hpp"

namespace ripkit::build::ubisoft {

enum class FarCry { two, three, four, primal, five };

struct HsemStyle {
  FarCry game = FarCry::four;
  std::endian order = std::endian::little;
  VertexStyle::Position position = VertexStyle::Position::shorts;
  /// The payload of an LTMD chunk.
  Buffer embedded_material;
};

Buffer hsem_of(const Figure& figure, const HsemStyle& style = {});
Buffer xbm_of(Bytes payload);
void put_hsem_string(Writer& file, std::string_view text);

enum class WatchDogs { one, two, legion };
enum class Placement { vertices_first, indices_first, packed };

struct MoegStyle {
  WatchDogs game = WatchDogs::one;
  VertexStyle vertices;
  /// Goes with `mip_path`.
  std::size_t lods_in_mip = 0;
  std::string mip_path;
  /// All the parts of a level, which must be alike, become the ranges of one mesh.
  bool one_mesh = false;
  /// Collision data, cloth and procedural bones.
  bool physics = false;
  /// The readings on which descriptions differ: a matrix list without a skeleton, and the later range count.
  bool other_reading = false;
  /// Later games: bytes that no description accounts for, in front of the records and of the buffers.
  bool unknown_blocks = false;
  /// Legion only.
  bool vehicle = false;
  Placement placement = Placement::vertices_first;
};

Buffer moeg_of(const Figure& figure, const MoegStyle& style = {});
Buffer xbgmip_of(const Figure& figure, const MoegStyle& style);
void put_moeg_string(Writer& file, std::string_view text);

Buffer xbt_of(Bytes dds, const std::vector<std::string>& companions = {}, std::uint32_t version = 112);
Buffer xbt_of(const Pixels& pixels, bool alpha, const std::vector<std::string>& companions = {});
Buffer dx10_of(std::uint32_t dxgi_format, std::uint32_t width, std::uint32_t height, Bytes blocks);

struct Parameters {
  std::map<std::string, std::string> textures;
  std::map<std::string, std::vector<float>> vectors;
  std::vector<std::string> flags;
};

Buffer far_cry_2_material(const Parameters& parameters);
Buffer embedded_material(std::string_view name, const Parameters& parameters);
Buffer far_cry_3_material(const Parameters& parameters);
Buffer watch_dogs_material(const Parameters& parameters);

}  // namespace ripkit::build::ubisoft
