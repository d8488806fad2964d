#include "base/text.hpp"
#include "ubisoft/scene/game_tree.hpp"
#include "ubisoft/scene/legion.hpp"
#include "ubisoft/scene/model_document.hpp"
#include "ubisoft/scene/moeg_meshes.hpp"

namespace ripkit::ubisoft {
namespace {

Link find_mip(const Companions& companions, std::string_view stored_path, const std::string& usual_name) {
  std::optional<Source> file = find_in_tree(companions, stored_path);
  file = file ? file : companions.find(usual_name, {""});
  return {stored_path.empty() ? usual_name : stored_path, file, describe_tree(companions)};
}

class MoegDocument final : public ModelDocument {
 public:
  MoegDocument(const std::shared_ptr<const moeg::File>& file, std::string_view stem)
      : ModelDocument(file, BindShift::skeleton), moeg_(*file), stem_(stem) {}

  void link(const LinkContext& context) override {
    ModelDocument::link(context);
    const std::optional<moeg::Placement>& placement = moeg_.placement;
    const Link mip = find_mip(context.companions, placement ? placement->mip_path : "", stem_ + ".high.xbgmip");
    if (placement) {
      buffers_.emplace(moeg_, *placement, mip);
    } else {
      guesses_ = moeg::guess_placements(moeg_, mip);
    }
    if (const std::optional<Source> skel = context.companions.find(stem_ + ".skel", {""})) {
      const std::string name(skel->name());
      context.diagnostics.warn(Code::left_out, fmt::format("{} is not used: its layout is unknown", name), name);
    }
  }

 private:
  std::vector<Piece> decode(Index lod, const BuildContext& context) const override {
    if (!buffers_) {
      return moeg::decode_legion(moeg_, guesses_, lod, context);
    }
    const auto [meshes, buffers] = buffers_->open(lod, context.diagnostics);
    moeg::MeshDecoder decoder(moeg_, buffers);
    // Mod tools for the first game leave stale bounds.
    const Strictness bounds = moeg_.game == moeg::Game::watch_dogs ? Strictness::warn : Strictness::refuse;
    std::vector<Piece> pieces = decoder.decode(meshes, bounds, context.diagnostics);
    report(check_normals(decoder.tally()), Strictness::refuse, context.diagnostics);
    return pieces;
  }

  const moeg::File& moeg_;
  std::string stem_;
  /// Legion has guesses in place of known buffers.
  std::optional<moeg::LodBuffers> buffers_;
  std::vector<moeg::PlacementGuess> guesses_;
};

}  // namespace

std::unique_ptr<Document> read_moeg_document(const Blob& bytes, const ReadContext& context) {
  const auto file = std::make_shared<const moeg::File>(moeg::read(bytes, context.diagnostics, context.outline));
  return std::make_unique<MoegDocument>(file, file_stem(context.source.name()));
}

}  // namespace ripkit::ubisoft
