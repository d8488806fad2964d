#include "xbg/moeg.hpp"

#include "base/text.hpp"
#include "model/unconfirmed.hpp"
#include "xbg/legion.hpp"
#include "xbg/moeg_meshes.hpp"

namespace ripkit::xbg {
namespace moeg {
namespace {

struct Dialect {
  VersionNumber version;
  std::string_view name;
  Game game;
};

constexpr std::array dialects{Dialect{{97, 50}, "Watch Dogs", Game::watch_dogs},
                              Dialect{{137, 70}, "Watch Dogs 2", Game::watch_dogs_2},
                              Dialect{{149, 70}, "Watch Dogs: Legion", Game::legion}};

const Dialect& dialect_of(VersionNumber version) {
  const auto* found = std::ranges::find(dialects, version, &Dialect::version);
  if (found == dialects.end()) {
    fail(Code::unsupported, "MOEG version {}.{} is not one that ripkit reads (ripkit formats lists them)", version.high,
         version.low);
  }
  return *found;
}

std::vector<Piece> read_pieces(const Tables& tables, Index lod, const Context& context) {
  const Game game = tables.header.game;
  if (game == Game::legion) {
    return read_legion_pieces(tables, lod, context);
  }
  const std::vector<Lod>& lods = tables.records.lods;
  const Embedded embedded = read_embedded(tables.records, game);
  context.outline.set("LODs in the .xbgmip", std::ranges::count_if(embedded.buffers, std::logical_not{}));
  const LodBuffers level = open_level(embedded, lods, lod, game, Order::vertices_first, context);
  MeshDecoder decoder(tables, level.buffers);
  // Mod tools for the first game leave stale bounds.
  const Strictness bounds = game == Game::watch_dogs ? Strictness::warn : Strictness::refuse;
  std::vector<Piece> pieces = decoder.decode(lods[level.lod], bounds, context.diagnostics);
  report(check_normals(decoder.tally()), Strictness::refuse, context.diagnostics);
  return pieces;
}

std::vector<std::string> part_names_of(const std::vector<Lod>& lods, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const Lod& lod : lods) {
    for (const MeshRecord& mesh : lod) {
      for (const Range& range : mesh.ranges) {
        names.emplace_back(range.name.text);
        // One exporter writes 0.
        if (range.name.hash != 0 && !range.name.matches_hash()) {
          report(Fault{"names", "a part's name does not match its checksum"}, Strictness::warn, diagnostics);
        }
      }
    }
  }
  return names;
}

void warn_of_skel_file(const Context& context) {
  if (const auto skel = context.companions.find(std::string(file_stem(context.source.name())) + ".skel", {""})) {
    context.diagnostics.warn(Code::left_out, fmt::format("{} is not used: its layout is unknown", skel->name()));
  }
}

Model read(const Stream& file, Game game, Context& context) {
  Tables tables = read_tables(file, game, context.outline);
  std::vector<Piece> pieces = read_pieces(tables, context.choose_lod(tables.records.lods.size()), context);
  warn_of_skel_file(context);
  return {std::move(tables.rig.bones), std::move(tables.header.materials), std::move(pieces),
          part_names_of(tables.records.lods, context.diagnostics), Shift::skeleton};
}

}  // namespace
}  // namespace moeg

Model read_moeg(Context& context, Bytes file) {
  Reader header(file, std::endian::little, context.outline);
  const VersionNumber version = read_version(header, "MOEG");
  const std::string label = label_of(version, "MOEG", context.outline);
  const moeg::Dialect& dialect = moeg::dialect_of(version);
  context.outline.set("game", dialect.name);
  const std::string title = fmt::format("{} ({})", label, dialect.name);
  Model model = within(title, [&] { return moeg::read(Stream(header), dialect.game, context); });
  warn_unconfirmed(context.diagnostics, title);
  return model;
}

std::vector<MaterialEntry> moeg_materials(Bytes file) {
  Stream header{Reader(file)};
  const moeg::Game game = moeg::dialect_of(read_version(header.reader(), "MOEG")).game;
  return moeg::read_header(header, game, {}).materials;
}

}  // namespace ripkit::xbg
