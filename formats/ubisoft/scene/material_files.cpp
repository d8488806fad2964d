#include "ubisoft/scene/material_files.hpp"

#include "ubisoft/scene/game_tree.hpp"

namespace ripkit::ubisoft {
namespace {

/// Links stored paths to files. Paths that lead to one file share its records.
template <typename Records>
struct PathLinker {
  std::map<std::string, Linked<Records>>& by_stored_path;
  const Companions& companions;
  Linked<Records>::Read read;
  std::map<std::string, Linked<Records>> by_file;

  const Records* link(const std::string& path) {
    if (!by_stored_path.contains(path)) {
      const Link found(path, find_in_tree(companions, path), "");
      const auto known = by_file.try_emplace(found.file() ? found.file()->path() : "", found, read).first;
      by_stored_path.emplace(path, known->second);
    }
    return by_stored_path.at(path).peek();
  }
};

LinkedXbt link_model_texture(const Source& file, const Companions& companions) {
  LinkedXbt xbt = link_xbt(read_xbt(file), companions);
  const Dds& dds = xbt.largest.dds;
  warn_if_several(dds, file.name(), xbt.messages);
  if (!dds.decodable()) {
    const std::string why = fmt::format("pixel format {} is not decoded (--to png gives the DDS)", dds.format_name);
    xbt.messages.warn(Code::bad_companion, fmt::format("{} is left out: {}", file.name(), why),
                      std::string(file.name()));
  }
  return xbt;
}

class MaterialDocument final : public Document {
 public:
  explicit MaterialDocument(const ReadContext& context) {
    describe(read_material(context.source.read().bytes()), context.outline);
  }

  Asset build(const BuildContext& context) const override {
    context.diagnostics.note(Code::empty, "a material is converted as part of the models that use it");
    return {};
  }
};

}  // namespace

MaterialFiles::MaterialFiles(const std::vector<MaterialEntry>& entries, const Companions& companions)
    : places_(describe_tree(companions)) {
  const auto read_game = [](const Source& file, Diagnostics&) { return read_material(file.read().bytes()); };
  const auto read_texture = [&](const Source& file, Diagnostics&) { return link_model_texture(file, companions); };
  PathLinker<GameMaterial> materials{materials_, companions, read_game};
  PathLinker<LinkedXbt> textures{textures_, companions, read_texture};
  std::set<const void*> seen{nullptr};
  for (const MaterialEntry& entry : entries) {
    const GameMaterial* game = entry.embedded ? entry.embedded.get() : materials.link(entry.path);
    if (!seen.insert(game).second) {
      continue;
    }
    if (!entry.embedded) {
      parts_.push_back(material(entry.path).file().value());
    }
    for (const Parameter& parameter : game->parameters) {
      if (!parameter.text.empty()) {
        textures.link(parameter.text);
      }
    }
    for (const LinkedXbt* xbt : shown_textures(*game)) {
      if (seen.insert(xbt).second) {
        parts_.push_back(xbt->source);
        parts_.append_range(xbt->companions);
      }
    }
  }
}

std::array<const LinkedXbt*, 3> MaterialFiles::shown_textures(const GameMaterial& game) const {
  const auto decodable = [&](std::string_view key) {
    const std::string& path = game.find(key).text;
    const LinkedXbt* xbt = path.empty() ? nullptr : texture(path).peek();
    return xbt != nullptr && xbt->largest.dds.decodable() ? xbt : nullptr;
  };
  const LinkedXbt* illumination = decodable("IlluminationTexture");
  return {decodable("DiffuseTexture1"), decodable("NormalTexture1"),
          illumination != nullptr ? illumination : decodable("EmissiveTexture")};
}

std::unique_ptr<Document> read_material_document(const ReadContext& context) {
  return read_as<MaterialDocument>(context);
}

}  // namespace ripkit::ubisoft
