#pragma once

#include "ubisoft/scene/damage.hpp"
#include "ubisoft/scene/material_files.hpp"
#include "ubisoft/scene/skeleton.hpp"

namespace ripkit::ubisoft {

/// A model of either container. Each container adds only how its geometry is found and decoded.
class ModelDocument : public Document {
 public:
  void link(const LinkContext& context) override { materials_.emplace(file_->materials, context.companions); }
  std::vector<Source> parts() const final { return materials_.value().parts(); }
  std::vector<std::string> variants() const final { return damage_.variants(); }
  std::size_t lod_count(std::size_t /*variant*/) const final { return file_->lod_count; }
  Asset build(const BuildContext& context) const final;

 protected:
  ModelDocument(std::shared_ptr<const ModelFile> file, BindShift moved)
      : file_(std::move(file)), moved_(moved), damage_(file_->part_names) {}

 private:
  /// One level of detail, in all damage states.
  virtual std::vector<Piece> decode(Index lod, const BuildContext& context) const = 0;

  std::shared_ptr<const ModelFile> file_;
  BindShift moved_;
  DamageStates damage_;
  std::optional<MaterialFiles> materials_;
};

std::unique_ptr<Document> read_hsem_document(const Blob& bytes, const ReadContext& context);
std::unique_ptr<Document> read_moeg_document(const Blob& bytes, const ReadContext& context);
/// Chooses between those by the magic.
std::unique_ptr<Document> read_model_document(const ReadContext& context);

}  // namespace ripkit::ubisoft
