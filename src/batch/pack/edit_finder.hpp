#pragma once

#include "batch/pack/changes.hpp"
#include "batch/pack/edited_folder.hpp"
#include "batch/pack/spool.hpp"
#include "batch/run/asset_sink.hpp"

namespace ripkit {

/// Looks up each name that `convert` and `extract` give to one input, and gathers what the edits come to.
class EditFinder final : public AssetSink {
 public:
  EditFinder(EditLookup& edited, float scale, Spool& spool) : edited_(edited), scale_(scale), spool_(spool) {}

  bool wants(const std::string& stem) const override { return edited_.has_any_for(stem); }
  void see(const OpenedFile& file, const Source& stored, const std::string& stem, Diagnostics& diagnostics) override;
  void take(BuiltAsset& built) override;

  Changes& changes() { return changes_; }
  /// Of the edits, as against those of reading the original. Their order does not depend on the threads.
  Diagnostics messages() const;

 private:
  void look_up(const Member& member, const std::string& name);
  void add(const std::string& stem, Changes changes, const Diagnostics& messages);

  EditLookup& edited_;
  float scale_;
  Spool& spool_;
  std::mutex mutex_;
  Changes changes_;
  std::map<std::string, Diagnostics> messages_;
};

}  // namespace ripkit
