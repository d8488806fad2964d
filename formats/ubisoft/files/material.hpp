#pragma once

#include "base/reader.hpp"
#include "ripkit/format.hpp"

namespace ripkit::ubisoft {

struct Parameter {
  /// The CRC32 of its name, which is all that later games store.
  std::uint32_t key = 0;
  /// Empty unless the file spells it out.
  std::string name;
  /// A texture's path.
  std::string text;
  std::vector<float> numbers;
};

/// A material in the game's own terms.
struct GameMaterial {
  std::string name;
  std::string shader;
  std::vector<Parameter> parameters;

  /// One without text or numbers if there is none.
  const Parameter& find(std::string_view key_name) const;
};

/// An entry of a model's material table.
struct MaterialEntry {
  std::string name;
  std::string path;
  /// Only the later Watch Dogs games name it here.
  std::string_view shader;
  /// Set if the model holds the material itself, so that `path` names no file.
  std::shared_ptr<const GameMaterial> embedded;
};

Match probe_material(const Probe& file);
/// An .xbm, or either kind of .material.bin.
GameMaterial read_material(Bytes file);
/// The payload of a model's LTMD chunk.
GameMaterial read_embedded_material(Reader payload);

/// By name where that is known, otherwise by key.
Object parameters_of(const GameMaterial& material);
void describe(const GameMaterial& material, Outline outline);

}  // namespace ripkit::ubisoft
